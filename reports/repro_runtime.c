/* What the statements of a trace call. repro.cpp copies the sections that a program needs. */
//@ always
#define _GNU_SOURCE
#define EGL_EGLEXT_PROTOTYPES
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <dlfcn.h>
#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void* library;
static char cache[] = "/tmp/repro-XXXXXX";
static int status = 1; /* Until the end is reached: a driver may call exit(0). */
static int breaches;

static void need(int met, const char* what) {
  if (met) return;
  printf("cannot start: %s\n", what);
  exit(status = 2);
}

static void* entry(const char* name) {
  void* found = name[0] == 'e' ? dlsym(library, name) : NULL;
  return found ? found : ((void* (*)(const char*))dlsym(library, "eglGetProcAddress"))(name);
}
#define EGL(name) ((__typeof__(&name))entry(#name))

static int erase(const char* path, const struct stat* info, int kind, struct FTW* walk) {
  (void)info, (void)kind, (void)walk;
  return remove(path);
}

static void leave(void) {
  nftw(cache, erase, 8, FTW_DEPTH | FTW_PHYS);
  _exit(status);
}

/* The shader cache stays on, but starts empty. */
static void start(const char* path) {
  setvbuf(stdout, NULL, _IONBF, 0);
  need(mkdtemp(cache) != NULL, "no temporary folder");
  atexit(leave);
  setenv("MESA_SHADER_CACHE_DIR", cache, 1);
  setenv("__GL_SHADER_DISK_CACHE_PATH", cache, 1);
  alarm(20);
  library = dlopen(path, RTLD_LAZY);
  need(library != NULL, path);
}

static int finish(void) {
  puts(breaches ? "FAIL" : "PASS");
  return status = breaches != 0;
}

//@ say
static char* say(const char* format, ...) {
  char* text = NULL;
  va_list values;
  va_start(values, format);
  need(vasprintf(&text, format, values) >= 0, "out of memory");
  va_end(values);
  return text;
}

//@ use_vendor
static void use_vendor(const char* vendor) {
  char* path = say("%s/vendor.json", cache);
  FILE* json = fopen(path, "w");
  need(json != NULL, path);
  fprintf(json, "{\"file_format_version\": \"1.0.0\", \"ICD\": {\"library_path\": \"%s\"}}",
          vendor);
  fclose(json);
  setenv("__EGL_VENDOR_LIBRARY_FILENAMES", path, 0);
}

//@ device
static EGLDeviceEXT device(int index) {
  EGLDeviceEXT devices[256];
  EGLint count = 0;
  EGL(eglQueryDevicesEXT)(256, devices, &count);
  need(index < count, "no such EGL device");
  return devices[index];
}

//@ always
enum { MAIN, SHARING, DEBUGGING, NO_ERROR, ROBUST };
static EGLDisplay display;
static EGLenum api;
static EGLContext contexts[5];
static EGLSurface surfaces[5];

static void open_display(EGLDisplay chosen, EGLenum chosen_api) {
  display = chosen, api = chosen_api;
  need(EGL(eglInitialize)(display, NULL, NULL), "eglInitialize failed");
}

/* Makes the context on first use, in the newest version that the driver gives. */
static void use_context(int which, const EGLint* more) {
  const EGLint size[] = {EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE};
  EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                     api == EGL_OPENGL_API ? EGL_OPENGL_BIT : EGL_OPENGL_ES2_BIT, EGL_NONE};
  EGLConfig config = NULL;
  EGLint count = 0;
  EGL(eglBindAPI)(api);
  for (int tries = 0; tries < 2 && count == 0; ++tries, wanted[1] = 0) {
    EGL(eglChooseConfig)(display, wanted, &config, 1, &count);
  }
  for (int version = 46; version >= 20 && !contexts[which]; --version) {
    EGLint all[16] = {EGL_CONTEXT_MAJOR_VERSION, version / 10, EGL_CONTEXT_MINOR_VERSION,
                      version % 10};
    for (int i = 0; (all[4 + i] = more[i]) != EGL_NONE;) ++i;
    contexts[which] =
        EGL(eglCreateContext)(display, config, which == SHARING ? contexts[MAIN] : NULL, all);
    if (contexts[which]) surfaces[which] = EGL(eglCreatePbufferSurface)(display, config, size);
  }
  need(contexts[which] &&
           EGL(eglMakeCurrent)(display, surfaces[which], surfaces[which], contexts[which]),
       "no context");
}

//@ release_context
static void release_context(void) { EGL(eglMakeCurrent)(display, NULL, NULL, NULL); }

//@ destroy_context
static void destroy_context(int which) {
  EGL(eglDestroyContext)(display, contexts[which]);
  contexts[which] = NULL;
}

//@ on_new_thread
#include <pthread.h>
static void* run_thread(void* body) { return ((void (*)(void))body)(), NULL; }
static void on_new_thread(void (*body)(void)) {
  pthread_t thread;
  need(pthread_create(&thread, NULL, run_thread, (void*)body) == 0, "no thread");
  pthread_join(thread, NULL);
}

//@ CAPTURE
/* CAPTURE fills the outputs `number` and `text`, makes a call, and looks at what it wrote. */
#include <sys/mman.h>
#define CAPTURE(size, call) (prepare(size), (void)call, collect())
enum { FILL = 0xA5, MARGIN = 256, PAGE = 65536, WATCHED = 1 << 23 };
typedef struct {
  char* text;
  long number, terminated, written, strays;
} Reply;
static GLint numbers[2 * MARGIN];
static void* const number = &numbers[MARGIN];
static char* text;
static long room;

static void prepare(long size) {
  const long all = (1L << 31) + 4L * PAGE;
  static char* arena;
  if (!arena)
    arena = mmap(NULL, all, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  need(arena != MAP_FAILED, "out of memory");
  room = size < 0 ? 0 : size;
  mprotect(arena, all, PROT_NONE);
  mprotect(arena + PAGE, room + 2L * MARGIN + 1, PROT_READ | PROT_WRITE);
  text = arena + PAGE + MARGIN + room % 2;
  memset(text - MARGIN, FILL, MARGIN + (room < WATCHED ? room : WATCHED));
  memset(text + room, FILL, MARGIN);
  memset(numbers, FILL, sizeof numbers);
}

static long changed(const void* bytes, long size) {
  long count = 0;
  while (size-- > 0) count += ((const unsigned char*)bytes)[size] != FILL;
  return count;
}

static Reply collect(void) {
  const long watched = room < WATCHED ? room : WATCHED, end = (long)strnlen(text, watched);
  Reply reply = {strndup(text, end), *(GLint*)number, end < watched, changed(text, watched), 0};
  if (reply.terminated) reply.written = end + changed(text + end, watched - end);
  reply.strays = changed(text - MARGIN, MARGIN) + changed(text + room, MARGIN) +
                 changed(numbers, sizeof numbers) - changed(number, sizeof(GLint));
  return reply;
}

//@ drain_errors
/* One bit for each code from GL_INVALID_ENUM on. */
static int drain_errors(void) {
  int mask = 0;
  for (GLenum i = 0, code; i < 32 && (code = ((GLenum(*)(void))entry("glGetError"))()); ++i) {
    mask |= 1 << (code - GL_INVALID_ENUM < 8 ? code - GL_INVALID_ENUM : 8);
  }
  return mask;
}

//@ error_names
static const char* error_names(int mask) {
  const char* names[] = {"GL_INVALID_ENUM",
                         "GL_INVALID_VALUE",
                         "GL_INVALID_OPERATION",
                         "GL_STACK_OVERFLOW",
                         "GL_STACK_UNDERFLOW",
                         "GL_OUT_OF_MEMORY",
                         "GL_INVALID_FRAMEBUFFER_OPERATION",
                         "GL_CONTEXT_LOST",
                         "an unknown code"};
  const char* all = NULL;
  for (int i = 0; i < 9; ++i) {
    if (mask >> i & 1) all = all ? say("%s and %s", all, names[i]) : names[i];
  }
  return all ? all : "no error";
}

//@ size_of
static long size_of(const char* bytes) { return (long)strlen(bytes); }

//@ first
static char* first(const char* bytes, long count) { return strndup(bytes, count < 0 ? 0 : count); }

//@ repeat
static char* repeat(const char* unit, long count) {
  char* all = calloc(strlen(unit) * count + 1, 1);
  for (char* end = all; all && count-- > 0;) end = stpcpy(end, unit);
  return all;
}

//@ occurrences
static long occurrences(const char* bytes, const char* part) {
  long count = 0;
  for (; (bytes = strstr(bytes, part)); bytes += strlen(part)) ++count;
  return count;
}

//@ from_float
static long from_float(long bits) {
  const union {
    GLint bits;
    GLfloat value;
  } both = {(GLint)bits};
  return both.value >= 0 && both.value < 1e9F ? (long)both.value : -1;
}

//@ nth_number
/* The number in a log that has `skipped` others before it. */
static long nth_number(const char* log, int skipped) {
  char* rest = (char*)log;
  long value = -1;
  while (skipped-- >= 0 && rest && (rest = strpbrk(rest, "0123456789")))
    value = strtol(rest, &rest, 10);
  return rest ? value : -1;
}

//@ in_words
#define UNWRITTEN ((GLint)0xA5A5A5A5)
static const char* in_words(const char* relation, long value) {
  return value == UNWRITTEN ? "nothing written" : say("%s%ld", relation, value);
}

//@ quote
static const char* quote(const char* bytes) {
  char* shown = "";
  for (int i = 0; bytes[i] && i < 400; ++i) {
    const unsigned char c = bytes[i];
    shown =
        c == '\n' ? say("%s\\n", shown) : say(c >= ' ' && c <= '~' ? "%s%c" : "%s\\%03o", shown, c);
  }
  return say("\"%s\"", shown);
}

//@ expect
static void expect(const char* rule, const char* what, int holds, const char* expected,
                   const char* observed) {
  printf("%s %s: %s\n  expected %s\n  observed %s\n", holds ? "ok" : "BROKEN", rule, what, expected,
         observed);
  breaches += !holds;
}
