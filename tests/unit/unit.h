/* What every unit test includes. */
#ifndef TESTS_UNIT_H
#define TESTS_UNIT_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

/* The file's main: RUN_TESTS(cmocka_unit_test(first), cmocka_unit_test(second)) */
#define RUN_TESTS(...)                                                                             \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, NULL, NULL) != 0;                                     \
    }

/* Both fail on NaN. */
#define assert_between(actual, low, high)                                                          \
    check_between(actual, low, high, #actual, __FILE__, __LINE__)
#define assert_near(actual, expected, tolerance)                                                   \
    assert_between(actual, (expected) - (tolerance), (expected) + (tolerance))

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

static inline void check_between(double actual, double low, double high, const char *what,
                                 const char *file, int line)
{
    if (!(actual >= low && actual <= high)) {
        print_error("%s is %.10g, not in [%.10g, %.10g]\n", what, actual, low, high);
        _fail(file, line);
    }
}

static inline void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part)) {
        print_error("\"%s\" lacks \"%s\"\n", text ? text : "(null)", part);
        _fail(file, line);
    }
}

#endif
