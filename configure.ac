AC_PREREQ([2.69])
AC_INIT([levelscope], [0.1.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.14 foreign no-define subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_AWK
AC_SYS_LARGEFILE
AC_OPENMP
AS_IF([test -z "$OPENMP_CFLAGS"],
      [AC_MSG_ERROR([the compiler must support OpenMP; for clang, install libomp])])

PKG_CHECK_MODULES([DEPS], [ncursesw gsl yaml-0.1 zlib libzstd json-c >= 0.15 sqlite3])
AC_SEARCH_LIBS([csv_parse], [csv], [], [AC_MSG_ERROR([libcsv is missing])])
AC_SEARCH_LIBS([iconv_open], [iconv])
AC_SEARCH_LIBS([forkpty], [util])
AC_SEARCH_LIBS([lgamma], [m])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [], [AC_MSG_WARN(['make check' needs cmocka])])

dnl ncurses asks for an older X/Open than ours.
DEPS_CFLAGS=$(echo " $DEPS_CFLAGS" | sed 's/ -D_XOPEN_SOURCE=[[0-9]]*//g')

AC_SUBST([WARNING_CFLAGS], ["-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes \
-Wmissing-prototypes -Wformat=2 -Wcast-qual -Wvla -Wwrite-strings -Wfloat-conversion -Wundef"])
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings in src as errors])])
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
