/* Goes at the end of a C or C++ schema. Before the program starts, it cuts the switch off the input's end.
 *
 * Contest programs define their own `read`, and even `int`, so this leans on neither.
 */
#undef int
#undef long
#undef char

unsigned gavel_edit;

static long gavel_number(const char *gavel_digits) {
    long gavel_value = 0;
    for (; *gavel_digits >= '0'; gavel_digits++) gavel_value = gavel_value * 10 + (*gavel_digits - '0');
    return gavel_value;
}

#ifndef __linux__
#define GAVEL_TEXT(gavel_word) #gavel_word
#define GAVEL_SYMBOL(gavel_prefix, gavel_name) GAVEL_TEXT(gavel_prefix) gavel_name
char *gavel_getenv(const char *gavel_name) __asm__(GAVEL_SYMBOL(__USER_LABEL_PREFIX__, "getenv"));

/* The switch is a variable, and the warm runner or the judge ends a long run. */
__attribute__((constructor(102))) static void gavel_switch(void) { gavel_edit = gavel_number(gavel_getenv("GAVEL_EDIT")); }
#else
#include <sys/syscall.h>

long gavel_syscall(long number, ...) __asm__("syscall");

/* The warm runner has forked by now. */
__attribute__((constructor(102))) static void gavel_switch(void) {
    char gavel_line[17] = {0};
    long gavel_timer[4] = {0};
    /* 2 is SEEK_END, and 0 is SEEK_SET. */
    long gavel_size = gavel_syscall(SYS_lseek, 0L, -16L, 2L);
    gavel_syscall(SYS_read, 0L, gavel_line, 16L);
    gavel_syscall(SYS_ftruncate, 0L, gavel_size);
    gavel_syscall(SYS_lseek, 0L, 0L, 0L);
    gavel_edit = gavel_number(gavel_line);
    gavel_timer[2] = gavel_number(gavel_line + 8) / 1000;
    gavel_timer[3] = gavel_number(gavel_line + 8) % 1000 * 1000;
    /* ITIMER_PROF, whose signal ends the process. */
    gavel_syscall(SYS_setitimer, 2L, gavel_timer, 0L);
}
#endif
