#include "CLibraries.h"

#include <dlfcn.h>
#include <unicode/ubrk.h>
#include <unicode/ucnv.h>
#include <unicode/uloc.h>
#include <unicode/unum.h>
#include <unicode/utf16.h>

#if U_ICU_VERSION_MAJOR_NUM < 68
#error "animrender needs ICU 68 or later"
#endif

const int icu_major_version = U_ICU_VERSION_MAJOR_NUM;

#define TEXT_FUNCTIONS(X)                                                                        \
  X(ubrk_close) X(ubrk_next) X(ubrk_open) X(ucnv_close) X(ucnv_fromUChars) X(ucnv_open)          \
  X(ucnv_setSubstString)
#define FORMATTING_FUNCTIONS(X) X(unum_close) X(unum_getSymbol) X(unum_open)

// ICU's headers define each name as one with the version at its end, which names the field and the symbol.
#define FIELD(name) __typeof__(name) *name;
static struct { TEXT_FUNCTIONS(FIELD) FORMATTING_FUNCTIONS(FIELD) } icu;

#define QUOTED(name) #name
#define BIND(name) \
  if (!(icu.name = dlsym(library, QUOTED(name)))) return #name;

// For a language that it does not know, ICU takes its default locale, which would be the user's own.
static const char *forget_users_locale(void *library) {
  __typeof__(uloc_setDefault) *set_default = dlsym(library, "uloc_setDefault_" U_ICU_VERSION_SHORT);
  if (!set_default) return "uloc_setDefault";
  UErrorCode status = U_ZERO_ERROR;
  set_default("root", &status);
  return NULL;
}

static void *open_iterator(bool findsWords, const char *locale, const uint16_t *text, int32_t length) {
  UErrorCode status = U_ZERO_ERROR;
  return icu.ubrk_open(findsWords ? UBRK_WORD : UBRK_LINE, locale, text, length, &status);
}

static int32_t next_boundary(void *iterator) { return icu.ubrk_next(iterator); }
static void close_iterator(void *iterator) { icu.ubrk_close(iterator); }

static int32_t count_missing(const char *charset, const uint32_t *scalars, int32_t count) {
  UErrorCode status = U_ZERO_ERROR;
  UConverter *converter = icu.ucnv_open(charset, &status);
  if (!converter) return count;
  // A character that it lacks then becomes no bytes at all.
  icu.ucnv_setSubstString(converter, u"", 0, &status);
  int32_t missing = 0;
  for (int32_t index = 0; index < count; index++) {
    UChar units[2];
    int32_t length = 0;
    U16_APPEND_UNSAFE(units, length, scalars[index]);
    char bytes[8];
    missing += icu.ucnv_fromUChars(converter, bytes, sizeof bytes, units, length, &status) == 0;
  }
  icu.ucnv_close(converter);
  return missing;
}

const char *icu_bind(void *library, ICU *table) {
  TEXT_FUNCTIONS(BIND)
  *table = (ICU){open_iterator, next_boundary, close_iterator, count_missing};
  return forget_users_locale(library);
}

static uint16_t number_separator(const char *locale, bool isDecimal) {
  UErrorCode status = U_ZERO_ERROR;
  UChar symbol[8] = {0};
  UNumberFormat *format = icu.unum_open(UNUM_DECIMAL, NULL, 0, locale, NULL, &status);
  icu.unum_getSymbol(format, isDecimal ? UNUM_DECIMAL_SEPARATOR_SYMBOL : UNUM_GROUPING_SEPARATOR_SYMBOL,
                     symbol, 8, &status);
  icu.unum_close(format);
  return symbol[0];
}

const char *icu_formatting_bind(void *library, ICUFormatting *table) {
  FORMATTING_FUNCTIONS(BIND)
  table->separator = number_separator;
  return forget_users_locale(library);
}
