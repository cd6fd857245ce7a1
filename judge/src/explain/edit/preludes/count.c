/* Goes at the end of a C or C++ counting build. It tells of a line whenever its count doubles, so that
 * the counts are known however the run ends.
 */
#undef int
#undef long
#undef char
#ifdef __linux__
#include <sys/syscall.h>
long gavel_syscall(long number, ...) __asm__("syscall");
#define gavel_write(...) gavel_syscall(SYS_write, __VA_ARGS__)
#elif defined _WIN32 && !defined _WIN64
long gavel_write(long gavel_stream, const char *gavel_bytes, long gavel_length) __asm__("__write");
#else
long gavel_write(long gavel_stream, const char *gavel_bytes, long gavel_length) __asm__("_write");
#endif

static char *gavel_put(char *gavel_end, unsigned long gavel_value) {
    *--gavel_end = '0' + gavel_value % 10;
    return gavel_value < 10 ? gavel_end : gavel_put(gavel_end, gavel_value / 10);
}

void gavel_count(unsigned gavel_line) {
    static unsigned long gavel_counts[GAVEL_LINES];
    unsigned long gavel_now = ++gavel_counts[gavel_line];
    char gavel_text[64], *gavel_from = gavel_text + 63;
    if (gavel_now & (gavel_now - 1)) return;
    *gavel_from = '\n';
    gavel_from = gavel_put(gavel_from, gavel_now);
    *--gavel_from = ' ';
    gavel_from = gavel_put(gavel_from, gavel_line) - 7;
    __builtin_memcpy(gavel_from, "@gavel ", 7);
    gavel_write(2L, gavel_from, gavel_text + 64 - gavel_from);
}
