/* Linked into C, C++ and Rust programs. In a cold run it only keeps stderr. With GAVEL_SERVE=1 it serves
 * inputs: each goes to a fork that is made before the program's own constructors and `main`.
 *
 * In a build with -fsanitize-coverage, each reply also has a trace; search/guided/trace.rs has its format.
 *
 * Contest programs define their own `read`, `write` and the like, so this calls none of those.
 */
#include <stdint.h>
#include <sys/syscall.h>

extern char **__environ;
long syscall(long number, ...);
int fork(void);
int __cxa_atexit(void (*destroy)(void *), void *object, void *library);
/* std::ios_base::Init, which is most of a C++ program's start-up. The last one to be destroyed flushes the streams. */
extern void _ZNSt8ios_base4InitC1Ev(void *) __attribute__((weak));
extern void _ZNSt8ios_base4InitD1Ev(void *) __attribute__((weak));

#ifdef KEEP_STDERR
extern void *stderr;
void *__real_freopen(const char *name, const char *mode, void *stream);

/* Many templates send stderr to a file, where the judge would not learn why the program crashed. */
void *__wrap_freopen(const char *name, const char *mode, void *stream) {
    return stream == stderr ? stream : __real_freopen(name, mode, stream);
}
#endif

enum { ITSELF = 0, ITS_CHILDREN = -1 };
enum { PIECE = 65536, MOST_RECORDS = 4096, SLOTS = 2 * MOST_RECORDS };
enum { READ_WRITE = 3, SHARED = 0x21, PRIVATE = 0x22, DONT_FORK = 10, FROM_START = 0, FROM_END = 2 };
enum { LESS = 1, EQUAL = 2, GREATER = 4 };

struct record {
    int64_t site, count, a, b;
};

/* The fork fills it, and the server sends it. */
static struct trace {
    uint64_t length;
    struct record records[MOST_RECORDS];
} *trace;

/* A hash table of places in `records`, from 1. Only a fork has one. */
static uint16_t *slots;
static int64_t previous_site;

static struct record *record_of(int64_t site, int64_t from, int is_step) {
    if (!slots) return 0;
    uint64_t slot = ((uint64_t)(site * 31 + from) * 0x9e3779b97f4a7c15u >> 40) % SLOTS;
    for (; slots[slot]; slot = (slot + 1) % SLOTS) {
        struct record *record = &trace->records[slots[slot] - 1];
        if (record->site == site && (!is_step || record->a == from)) return record;
    }
    uint64_t length = trace->length;
    if (length >= MOST_RECORDS) return 0;
    trace->length = slots[slot] = length + 1;
    trace->records[length] = (struct record){site, 0, from, 0};
    return &trace->records[length];
}

static uint64_t distance(int64_t a, int64_t b) { return a < b ? (uint64_t)b - a : (uint64_t)a - b; }

static void compare(void *site, int64_t a, int64_t b) {
    int are_addresses = a >> 46 == 1 && b >> 46 == 1;
    struct record *record = are_addresses ? 0 : record_of((intptr_t)site, 0, 0);
    if (!record) return;
    if (a != b && (record->a == record->b || distance(a, b) < distance(record->a, record->b))) {
        record->a = a, record->b = b;
    }
    record->count = -(-record->count | (a < b ? LESS : a > b ? GREATER : EQUAL));
}

void __sanitizer_cov_trace_pc(void) {
    int64_t site = (intptr_t)__builtin_return_address(0);
    struct record *record = record_of(site, previous_site, 1);
    if (record) record->count++;
    previous_site = site;
}

#define ON_COMPARISON(name, type) \
    void __sanitizer_cov_trace_##name(type a, type b) { compare(__builtin_return_address(0), a, b); }
#define ON_COMPARISONS(bytes, type) ON_COMPARISON(cmp##bytes, type) ON_COMPARISON(const_cmp##bytes, type)
ON_COMPARISONS(1, int8_t)
ON_COMPARISONS(2, int16_t)
ON_COMPARISONS(4, int32_t)
ON_COMPARISONS(8, int64_t)
/* The steps that follow these tell enough. */
void __sanitizer_cov_trace_cmpf(void) {}
void __sanitizer_cov_trace_cmpd(void) {}
void __sanitizer_cov_trace_switch(void) {}

/* The server ends at any failure, and the judge goes on without it. */
static long checked(long result) {
    if (result < 0) syscall(SYS_exit_group, 1L);
    return result;
}

static void *memory(long size, long kind) { return (void *)checked(syscall(SYS_mmap, 0L, size, (long)READ_WRITE, kind, -1L, 0L)); }

static long read_some(long from, char *into, long most) {
    long count = syscall(SYS_read, from, into, most);
    return checked(count ? count : -1);
}

static void write_all(long to, const char *bytes, long count) {
    for (long done = 0; done < count;) done += checked(syscall(SYS_write, to, bytes + done, count - done));
}

static void copy(long from, long to, char *buffer, long count) {
    for (long piece; count > 0; count -= piece) {
        piece = read_some(from, buffer, count < PIECE ? count : PIECE);
        write_all(to, buffer, piece);
    }
}

static void empty(long file) {
    checked(syscall(SYS_ftruncate, file, 0L));
    syscall(SYS_lseek, file, 0L, (long)FROM_START);
}

/* Puts the next request's input in stdin. */
static void receive(long judge, char *buffer) {
    long length = 0, filled = 0, at = 0;
    for (;; at++) {
        if (at == filled) filled += read_some(judge, buffer + filled, PIECE - filled);
        if (buffer[at] == '\n') break;
        length = length * 10 + (buffer[at] - '0');
    }
    empty(0);
    write_all(0, buffer + at + 1, filled - at - 1);
    copy(judge, 0, buffer, length - (filled - at - 1));
    syscall(SYS_lseek, 0L, 0L, (long)FROM_START);
}

static char *put_number(char *end, long number) {
    if (number >= 10) end = put_number(end, number / 10);
    *end = '0' + number % 10;
    return end + 1;
}

/* In KiB, from a `struct rusage`. */
static long peak_memory(long whose) {
    long usage[18];
    checked(syscall(SYS_getrusage, whose, usage));
    return usage[4];
}

/* Sends stdout and the trace. A short reply is one write, and so wakes the judge once. */
static void reply(long judge, char *buffer, int status) {
    long length = syscall(SYS_lseek, 1L, 0L, (long)FROM_END);
    long traced = (trace->length < MOST_RECORDS ? trace->length : MOST_RECORDS) * sizeof(struct record);
    char *end = buffer;
    for (const char *word = status ? "error " : "ok "; *word;) *end++ = *word++;
    end = put_number(end, length), *end++ = ' ';
    end = put_number(end, traced), *end++ = ' ';
    end = put_number(end, peak_memory(ITSELF) + peak_memory(ITS_CHILDREN)), *end++ = '\n';
    syscall(SYS_lseek, 1L, 0L, (long)FROM_START);
    long first = length ? read_some(1, end, PIECE / 2) : 0;
    write_all(judge, buffer, end - buffer + first);
    copy(1, judge, buffer, length - first);
    write_all(judge, (const char *)trace->records, traced);
    empty(1);
    trace->length = 0;
}

/* Whether the judge wants a server. A program that this one starts is then told that it does not. */
static int take_request_to_serve(void) {
    for (char **variable = __environ; variable && *variable; variable++) {
        char *own = *variable;
        const char *wanted = "GAVEL_SERVE=1";
        while (*wanted && *own == *wanted) own++, wanted++;
        if (!*wanted) return own[-1] = '0';
    }
    return 0;
}

/* Returns only in a cold run, or in a fork that is to run an input. */
__attribute__((constructor(101))) static void serve(void) {
    if (!take_request_to_serve()) return;
    if (_ZNSt8ios_base4InitC1Ev && _ZNSt8ios_base4InitD1Ev) {
        static char streams;
        _ZNSt8ios_base4InitC1Ev(&streams);
        __cxa_atexit(_ZNSt8ios_base4InitD1Ev, &streams, 0);
    }
    long judge = checked(syscall(SYS_dup, 0L));
    for (long stream = 0; stream < 2; stream++) {
        syscall(SYS_close, stream);
        checked(syscall(SYS_memfd_create, "stream", 0L));
    }
    char *buffer = memory(PIECE, PRIVATE);
    syscall(SYS_madvise, buffer, (long)PIECE, (long)DONT_FORK);
    uint16_t *table = memory(SLOTS * sizeof *table, PRIVATE);
    trace = memory(sizeof *trace, SHARED);
    for (int status;; reply(judge, buffer, status)) {
        receive(judge, buffer);
        long child = checked(fork());
        if (child == 0) break;
        checked(syscall(SYS_wait4, child, &status, 0L, 0L));
    }
    syscall(SYS_close, judge);
    slots = table;
}
