/* Takes the place of libubsan, which MinGW lacks. The compiler's checks call these, and each reports in the
 * sanitizer's words. An abort or a bad access is reported too, with the lines that addr2line finds for its stack.
 *
 * Contest programs define their own `write` and the like, so this calls none of those.
 */
#include <io.h>
#include <process.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum { MOST_FRAMES = 40 };

struct place {
    const char *file;
    uint32_t line, column;
};

struct type {
    uint16_t kind, info;
    char name[1];
};

/* What the compiler knows of a check. Only some kinds have the types. */
struct check {
    struct place place;
    const struct type *type, *other;
};

extern IMAGE_DOS_HEADER __ImageBase;

static unsigned bits_of(const struct type *type) { return 1u << (type->info >> 1); }

/* A value that is wider than a pointer comes by its address. Of 128 bits, the lower half is taken. */
static double value_of(const struct type *type, uintptr_t value) {
    unsigned bits = bits_of(type), unused = bits < 64 ? 64 - bits : 0;
    uint64_t whole = (bits > 8 * sizeof value ? *(uint64_t *)value : value) << unused;
    return type->info & 1 ? (double)((int64_t)whole >> unused) : (double)(whole >> unused);
}

static void begin(const struct place *place) {
    fprintf(stderr, "\n%s:%u:%u: runtime error: ", place->file, (unsigned)place->line, (unsigned)place->column);
}

/* Prints the lines of the stack, the innermost first, and ends the program. */
static void end(void *first) {
    static wchar_t program[2 * MAX_PATH] = L"\"", offsets[MOST_FRAMES + 1][20];
    const wchar_t *words[MOST_FRAMES + 8] = {L"addr2line", L"-j", L".text", L"-e", program}, **word = words + 5;
    const char *options = getenv("UBSAN_OPTIONS");
    IMAGE_SECTION_HEADER *text = IMAGE_FIRST_SECTION((IMAGE_NT_HEADERS *)((char *)&__ImageBase + __ImageBase.e_lfanew));
    void *frames[MOST_FRAMES + 1] = {first};
    int count = 1 + CaptureStackBackTrace(0, MOST_FRAMES, frames + 1, 0);
    for (int at = 0; at < count; at++) {
        /* A return address lies after its call. */
        uintptr_t offset = (uintptr_t)frames[at] - (at > 0) - (uintptr_t)&__ImageBase - text->VirtualAddress;
        if (offset < text->Misc.VirtualSize) *word++ = _ultow(offset, offsets[at], 16);
    }
    fputs("\n", stderr);
    fflush(stderr);
    GetModuleFileNameW(0, program + 1, MAX_PATH);
    GetShortPathNameW(program + 1, program + 1, MAX_PATH);
    wcscat(program, L"\"");
    if (word > words + 5 && !(options && strstr(options, "symbolize=0")) && _dup2(2, 1) == 0) {
        _wspawnvp(_P_WAIT, words[0], words);
    }
    TerminateProcess(GetCurrentProcess(), 1);
}

static void overflow(const struct check *check, uintptr_t a, char sign, uintptr_t b) {
    begin(&check->place);
    fprintf(stderr, "signed integer overflow: %.15g %c %.15g cannot be represented in type %s", value_of(check->type, a), sign,
            value_of(check->type, b), check->type->name);
    end(0);
}

void __ubsan_handle_add_overflow(void *check, void *a, void *b) { overflow(check, (uintptr_t)a, '+', (uintptr_t)b); }
void __ubsan_handle_sub_overflow(void *check, void *a, void *b) { overflow(check, (uintptr_t)a, '-', (uintptr_t)b); }
void __ubsan_handle_mul_overflow(void *check, void *a, void *b) { overflow(check, (uintptr_t)a, '*', (uintptr_t)b); }

void __ubsan_handle_negate_overflow(void *data, void *a) {
    const struct check *check = data;
    begin(&check->place);
    fprintf(stderr, "negation of %.15g cannot be represented in type %s", value_of(check->type, (uintptr_t)a), check->type->name);
    end(0);
}

void __ubsan_handle_divrem_overflow(void *data, void *a, void *b) {
    const struct check *check = data;
    if (value_of(check->type, (uintptr_t)b) != 0) overflow(check, (uintptr_t)a, '/', (uintptr_t)b);
    begin(&check->place);
    fputs("division by zero", stderr);
    end(0);
}

/* A base that is negative or overflows is let pass, as in the checked build on Linux. */
void __ubsan_handle_shift_out_of_bounds(void *data, void *base, void *by) {
    const struct check *check = data;
    double exponent = value_of(check->other, (uintptr_t)by);
    if (exponent >= 0 && exponent < bits_of(check->type)) return;
    begin(&check->place);
    fprintf(stderr, "shift exponent %.15g is %s for %u-bit type %s", exponent, exponent < 0 ? "negative" : "too large",
            bits_of(check->type), check->type->name);
    end(0);
}

void __ubsan_handle_out_of_bounds(void *data, void *index) {
    const struct check *check = data;
    begin(&check->place);
    fprintf(stderr, "index %.15g out of bounds for type %s", value_of(check->other, (uintptr_t)index), check->type->name);
    end(0);
}

void __ubsan_handle_type_mismatch_v1(void *place, void *pointer) {
    begin(place);
    fputs("use of a null pointer", stderr);
    end(0);
}

void __ubsan_handle_type_mismatch(void *place, void *pointer) { __ubsan_handle_type_mismatch_v1(place, pointer); }

void __ubsan_handle_missing_return(void *place) {
    begin(place);
    fputs("execution reached the end of a value-returning function without returning a value", stderr);
    end(0);
}

static void on_abort(int number) {
    fputs("\nprogram: runtime error: aborted", stderr);
    end(0);
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    if (exception->ExceptionRecord->ExceptionCode == EXCEPTION_ACCESS_VIOLATION) {
        fputs("\nprogram: runtime error: bad memory access", stderr);
        end(exception->ExceptionRecord->ExceptionAddress);
    }
    return EXCEPTION_CONTINUE_SEARCH;
}

__attribute__((constructor)) static void listen_for_crashes(void) {
    signal(SIGABRT, on_abort);
    AddVectoredExceptionHandler(0, on_exception);
}
