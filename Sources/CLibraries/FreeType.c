// FreeType's headers are not on the default search path, so only this file sees them.
#include "CLibraries.h"

#include <dlfcn.h>
#include <ft2build.h>
#include <stdlib.h>
#include FT_FREETYPE_H
#include FT_MULTIPLE_MASTERS_H
#include FT_OUTLINE_H
#include FT_TRUETYPE_TABLES_H

#if FREETYPE_MAJOR == 2 && FREETYPE_MINOR < 10
#error "animrender needs FreeType 2.10 or later"
#endif

#define FREETYPE_FUNCTIONS(X)                                                                    \
  X(FT_Done_FreeType) X(FT_Init_FreeType) X(FT_Load_Glyph) X(FT_New_Memory_Face)                 \
  X(FT_Outline_Decompose) X(FT_Set_Pixel_Sizes) X(FT_Set_Var_Design_Coordinates)                \
  X(FT_Load_Sfnt_Table)

#define FIELD(name) __typeof__(name) *name;
static struct { FREETYPE_FUNCTIONS(FIELD) } freetype;

// Each face has an instance of the library to itself, so that faces need no lock between them.
static void *open_face(const char *file, size_t size, int index, const float *axes, int axisCount) {
  FT_Library library;
  FT_Face face;
  if (freetype.FT_Init_FreeType(&library)) return NULL;
  FT_Fixed *coordinates = calloc((size_t)axisCount + 1, sizeof *coordinates);
  if (!coordinates ||
      freetype.FT_New_Memory_Face(library, (const FT_Byte *)file, (FT_Long)size, index, &face)) {
    face = NULL;
    freetype.FT_Done_FreeType(library);
  } else if (FT_IS_SCALABLE(face)) {
    for (int axis = 0; axis < axisCount; axis++) coordinates[axis] = (FT_Fixed)(axes[axis] * 65536.0);
    if (axisCount) freetype.FT_Set_Var_Design_Coordinates(face, (FT_UInt)axisCount, coordinates);
    // With a pixel for each unit of the font, points come in 64ths of a unit.
    freetype.FT_Set_Pixel_Sizes(face, face->units_per_EM, face->units_per_EM);
  }
  free(coordinates);
  return face;
}

static void close_face(void *face) { freetype.FT_Done_FreeType(((FT_Face)face)->glyph->library); }

// The table with the tag 0 is the whole font, as FreeType has unpacked it.
static size_t copy_font(void *face, uint8_t *bytes, size_t size) {
  FT_ULong length = size;
  return freetype.FT_Load_Sfnt_Table(face, 0, 0, bytes, &length) ? 0 : length;
}

typedef struct {
  OutlineSink sink;
  void *context;
} Pen;

static int emit(void *user, OutlineVerb verb, const FT_Vector *a, const FT_Vector *b, const FT_Vector *c) {
  const Pen *pen = user;
  const double points[] = {a->x / 64.0, a->y / 64.0, b->x / 64.0, b->y / 64.0, c->x / 64.0, c->y / 64.0};
  pen->sink(pen->context, verb, points);
  return 0;
}

static int move_to(const FT_Vector *end, void *pen) { return emit(pen, OutlineMove, end, end, end); }
static int line_to(const FT_Vector *end, void *pen) { return emit(pen, OutlineLine, end, end, end); }

static int quadratic_to(const FT_Vector *control, const FT_Vector *end, void *pen) {
  return emit(pen, OutlineQuadratic, control, control, end);
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *end, void *pen) {
  return emit(pen, OutlineCubic, first, second, end);
}

static bool draw_glyph(void *handle, uint32_t glyph, void *context, OutlineSink sink) {
  FT_Face face = handle;
  if (!FT_IS_SCALABLE(face)) return true;
  if (freetype.FT_Load_Glyph(face, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP)) return false;
  const FT_Outline_Funcs verbs = {
      .move_to = move_to, .line_to = line_to, .conic_to = quadratic_to, .cubic_to = cubic_to};
  Pen pen = {sink, context};
  return !freetype.FT_Outline_Decompose(&face->glyph->outline, &verbs, &pen);
}

const char *freetype_bind(void *library, FreeType *table) {
#define BIND(name) \
  if (!(freetype.name = dlsym(library, #name))) return #name;
  FREETYPE_FUNCTIONS(BIND)
  *table = (FreeType){open_face, close_face, draw_glyph, copy_font};
  return NULL;
}
