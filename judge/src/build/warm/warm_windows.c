/* Linked into C and C++ programs on Windows. In a cold run it only keeps stderr. With GAVEL_SERVE=1 it serves inputs.
 *
 * There is no fork. Each input gets a new thread and a new heap, and the program's static data is put back as it was
 * before its constructors ran. With GAVEL_SWITCHED=1, each input ends in a schema's switch.
 *
 * Contest programs define their own `read`, `write` and the like, so this calls none of those.
 */
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum { PAGE = 4096, PIECE = 65536, SWITCH = 16, MOST_HANDLERS = 1024 };
/* To clear more static data would take as long as to start a process. */
enum { MOST_STATIC = 128 << 20 };
/* The libraries take some handles in each run, and never give them back. */
enum { MOST_RUNS = 500 };

extern IMAGE_DOS_HEADER __ImageBase;
extern void (*__CTOR_LIST__[])(void);
int main();
void *__real_malloc(size_t), *__real_calloc(size_t, size_t), *__real_realloc(void *, size_t);
void __real_free(void *), __real_exit(int);
int __real_atexit(void (*)(void)), __real_fclose(FILE *);
FILE *__real_freopen(const char *, const char *, FILE *);
static void serve(void);

/* Like all static data, these are put back after each run. There is a heap only during one. */
static HANDLE heap;
static void (*handlers[MOST_HANDLERS])(void);
static int handler_count;

/* Each block of a run's heap follows one of these. Other blocks come from the C library. */
struct header {
    uint64_t unused, mark;
};
static const uint64_t MARK = 0x9e3779b97f4a7c15u;

static int is_of_run(void *block) { return heap && block && ((struct header *)block)[-1].mark == MARK; }

static void *marked(struct header *header) { return header ? (header->mark = MARK, header + 1) : 0; }

static size_t with_header(size_t size) { return size > SIZE_MAX / 2 ? SIZE_MAX : size + sizeof(struct header); }

void *__wrap_malloc(size_t size) { return heap ? marked(HeapAlloc(heap, 0, with_header(size))) : __real_malloc(size); }

void *__wrap_calloc(size_t count, size_t size) {
    if (!heap || (size && count > SIZE_MAX / size)) return __real_calloc(count, size);
    return marked(HeapAlloc(heap, HEAP_ZERO_MEMORY, with_header(count * size)));
}

void *__wrap_realloc(void *block, size_t size) {
    if (!block) return __wrap_malloc(size);
    return is_of_run(block) ? marked(HeapReAlloc(heap, 0, (struct header *)block - 1, with_header(size))) : __real_realloc(block, size);
}

void __wrap_free(void *block) {
    if (is_of_run(block)) HeapFree(heap, 0, (struct header *)block - 1);
    else __real_free(block);
}

int __wrap_atexit(void (*handler)(void)) {
    if (!heap) return __real_atexit(handler);
    if (handler_count == MOST_HANDLERS) ExitProcess(1);
    handlers[handler_count++] = handler;
    return 0;
}

void __wrap_exit(int status) {
    if (!heap) __real_exit(status);
    while (handler_count) handlers[--handler_count]();
    ExitThread(status);
}

int __wrap_fclose(FILE *stream) {
    return heap && (stream == stdin || stream == stdout || stream == stderr) ? 0 : __real_fclose(stream);
}

/* Many templates send stderr to a file, where the judge would not learn why the program crashed. */
FILE *__wrap_freopen(const char *name, const char *mode, FILE *stream) {
    if (stream != stderr && heap) ExitProcess(1);
    return stream == stderr ? stream : __real_freopen(name, mode, stream);
}

static void on_abort(int number) { ExitThread(1); }

static LONG WINAPI on_crash(EXCEPTION_POINTERS *exception) { ExitThread(1); }

/* The constructors run from the end of their list. */
static DWORD WINAPI run(void *unused) {
    int at = 1;
    while (__CTOR_LIST__[at] != serve) at++;
    signal(SIGABRT, on_abort);
    while (--at) __CTOR_LIST__[at]();
    __wrap_exit(main(__argc, __argv, _environ));
    return 0;
}

/* The server ends at any failure, and the judge goes on without it. */
static void check(int has_worked) {
    if (!has_worked) ExitProcess(1);
}

/* The static data is all zero but for these pages. */
struct page {
    struct page *next;
    char *place;
    size_t size;
    char bytes[PAGE];
};

/* Gives the pages that are not zero, or if it `clears`, makes them so. */
static struct page *static_data(int clears) {
    static const char zeros[PAGE] = {0};
    IMAGE_NT_HEADERS *image = (IMAGE_NT_HEADERS *)((char *)&__ImageBase + __ImageBase.e_lfanew);
    IMAGE_SECTION_HEADER *section = IMAGE_FIRST_SECTION(image);
    struct page *pages = 0;
    for (int left = image->FileHeader.NumberOfSections; left--; section++) {
        if (memcmp(section->Name, ".data", 6) && memcmp(section->Name, ".bss", 5)) continue;
        char *start = (char *)&__ImageBase + section->VirtualAddress, *end = start + section->Misc.VirtualSize;
        check(end - start <= MOST_STATIC);
        if (clears) memset(start, 0, end - start);
        for (char *place = start; !clears && place < end; place += PAGE) {
            size_t size = end - place < PAGE ? end - place : PAGE;
            if (!memcmp(place, zeros, size)) continue;
            struct page *page = __real_malloc(sizeof *page);
            page->next = pages, page->place = place, page->size = size, pages = page;
            memcpy(page->bytes, place, size);
        }
    }
    return pages;
}

/* Puts an empty file in the place of a standard stream. Gives the stream as it was. */
static HANDLE replace(int stream, HANDLE *file) {
    wchar_t folder[MAX_PATH], name[MAX_PATH];
    HANDLE judge = (HANDLE)_get_osfhandle(_dup(stream));
    check(GetTempPathW(MAX_PATH, folder) && GetTempFileNameW(folder, L"gav", 0, name));
    *file = CreateFileW(name, GENERIC_READ | GENERIC_WRITE, 0, 0, CREATE_ALWAYS, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, 0);
    check(_dup2(_open_osfhandle((intptr_t)*file, _O_TEXT), stream) >= 0);
    return judge;
}

static DWORD read_some(HANDLE from, char *into, DWORD most) {
    check(ReadFile(from, into, most, &most, 0) && most);
    return most;
}

static void write_all(HANDLE to, const char *bytes, DWORD count) { check(!count || WriteFile(to, bytes, count, &count, 0)); }

/* Gives the next request's input. Only one is ever under way. */
static char *receive(HANDLE judge, char *buffer, DWORD *length) {
    DWORD filled = 0;
    char *end;
    while (!(end = memchr(buffer, '\n', filled))) filled += read_some(judge, buffer + filled, PIECE - filled);
    *length = strtoul(buffer, 0, 10), filled -= ++end - buffer;
    char *input = __real_malloc(*length + 1);
    memcpy(input, end, filled);
    while (filled < *length) filled += read_some(judge, input + filled, *length - filled);
    return input;
}

static void reply(HANDLE judge, HANDLE output, char *buffer, DWORD status, int is_last) {
    DWORD left = SetFilePointer(output, 0, 0, FILE_END);
    DWORD filled = _snprintf(buffer, PIECE, "%s %lu 0 0 %d\n", status ? "error" : "ok", left, is_last);
    SetFilePointer(output, 0, 0, FILE_BEGIN);
    do {
        DWORD count = left ? read_some(output, buffer + filled, PIECE - filled) : 0;
        write_all(judge, buffer, filled + count);
        left -= count, filled = 0;
    } while (left);
    SetFilePointer(output, 0, 0, FILE_BEGIN);
    SetEndOfFile(output);
}

/* Waits for a run, and ends one that has had its `millis` of the processor. Gives its status. */
static DWORD wait_for(HANDLE thread, DWORD millis) {
    DWORD status = 1;
    for (FILETIME unused, kernel, user; WaitForSingleObject(thread, millis) == WAIT_TIMEOUT;) {
        GetThreadTimes(thread, &unused, &unused, &kernel, &user);
        if ((kernel.dwLowDateTime + user.dwLowDateTime) / 10000 + 10 >= millis) TerminateThread(thread, 1);
    }
    check(GetExitCodeThread(thread, &status) && CloseHandle(thread));
    return status;
}

/* Before every constructor, those of the libraries too. */
__attribute__((section(".ctors.65535"), used)) static void (*first)(void) = serve;

/* Returns only in a cold run. */
static void serve(void) {
    if (!getenv("GAVEL_SERVE")) return;
    int is_switched = getenv("GAVEL_SWITCHED") != 0;
    _putenv("GAVEL_SERVE=");
    SetUnhandledExceptionFilter(on_crash);
    HANDLE input, output, requests = replace(0, &input), replies = replace(1, &output);
    struct page *pages = static_data(0);
    char *buffer = __real_malloc(PIECE);
    for (int runs = 1; runs <= MOST_RUNS; runs++) {
        DWORD length, millis = INFINITE;
        char *bytes = receive(requests, buffer, &length);
        if (is_switched) {
            length -= SWITCH;
            _snprintf(buffer, PIECE, "GAVEL_EDIT=%d", atoi(bytes + length));
            _putenv(buffer);
            millis = atoi(bytes + length + SWITCH / 2);
        }
        write_all(input, bytes, length);
        __real_free(bytes);
        SetEndOfFile(input);
        rewind(stdin);

        HANDLE own = heap = HeapCreate(0, 0, 0);
        DWORD status = wait_for(CreateThread(0, 0, run, 0, 0, 0), millis);
        /* A run that died with a stream locked is the one that gets no reply. */
        fflush(stdout);
        setvbuf(stdin, 0, _IOFBF, PAGE), setvbuf(stdout, 0, _IOFBF, PAGE);
        rewind(stdin);
        static_data(1);
        for (struct page *page = pages; page; page = page->next) memcpy(page->place, page->bytes, page->size);
        HeapDestroy(own);
        reply(replies, output, buffer, status, runs == MOST_RUNS);
    }
    TerminateProcess(GetCurrentProcess(), 0);
}
