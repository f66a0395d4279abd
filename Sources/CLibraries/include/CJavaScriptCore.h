// The part of JavaScriptCore's C interface that we call. It is declared here because some of these functions are
// only in headers that Apple and WebKitGTK do not install. All of its reference types are opaque pointers.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#pragma clang assume_nonnull begin

typedef struct OpaqueJS *JSReference;
typedef JSReference _Nullable (*JSCallback)(JSReference context, JSReference function, JSReference _Nullable self,
                                            size_t count, const JSReference _Nonnull *_Nullable arguments,
                                            JSReference _Nullable *_Nullable exception);

static const int javascript_float64_array = 8;

typedef struct {
  JSReference _Nonnull (*_Nonnull JSGlobalContextCreate)(void *_Nullable globalClass);
  void (*_Nonnull JSGlobalContextRelease)(JSReference context);
  JSReference _Nonnull (*_Nonnull JSContextGetGroup)(JSReference context);
  // The callback is asked each time that so much processor time has passed in one call.
  void (*_Nonnull JSContextGroupSetExecutionTimeLimit)(JSReference group, double seconds, bool (*_Nonnull
      mustStop)(JSReference context, void *_Nullable data), void *_Nullable data);
  void (*_Nonnull JSLock)(JSReference context);
  void (*_Nonnull JSUnlock)(JSReference context);
  JSReference _Nonnull (*_Nonnull JSGetMemoryUsageStatistics)(JSReference context);
  JSReference _Nullable (*_Nonnull JSEvaluateScript)(JSReference context, JSReference script, JSReference
      _Nullable self, JSReference _Nullable url, int line, JSReference _Nullable *_Nullable exception);
  JSReference _Nullable (*_Nonnull JSObjectCallAsFunction)(JSReference context, JSReference function,
      JSReference _Nullable self, size_t count, const JSReference _Nonnull *_Nullable arguments, JSReference
      _Nullable *_Nullable exception);
  JSReference _Nonnull (*_Nonnull JSObjectMakeFunctionWithCallback)(JSReference context, JSReference _Nullable
      name, JSCallback callback);
  JSReference _Nonnull (*_Nonnull JSObjectMakeTypedArrayWithBytesNoCopy)(JSReference context, int type, void
      *bytes, size_t byteCount, void *_Nullable deallocator, void *_Nullable deallocatorData, JSReference
      _Nullable *_Nullable exception);
  JSReference _Nonnull (*_Nonnull JSObjectGetProperty)(JSReference context, JSReference object, JSReference
      name, JSReference _Nullable *_Nullable exception);
  JSReference _Nonnull (*_Nonnull JSStringCreateWithCharacters)(const uint16_t *_Nullable characters, size_t
      count);
  const uint16_t *_Nullable (*_Nonnull JSStringGetCharactersPtr)(JSReference string);
  size_t (*_Nonnull JSStringGetLength)(JSReference string);
  void (*_Nonnull JSStringRelease)(JSReference string);
  JSReference _Nonnull (*_Nonnull JSValueMakeString)(JSReference context, JSReference string);
  void (*_Nonnull JSValueProtect)(JSReference context, JSReference value);
  double (*_Nonnull JSValueToNumber)(JSReference context, JSReference value, JSReference _Nullable *_Nullable
      exception);
  JSReference _Nullable (*_Nonnull JSValueToStringCopy)(JSReference context, JSReference value, JSReference
      _Nullable *_Nullable exception);
} JavaScriptCore;

#define JAVASCRIPT_FUNCTIONS(X)                                                                  \
  X(JSContextGetGroup) X(JSContextGroupSetExecutionTimeLimit) X(JSEvaluateScript)                \
  X(JSGetMemoryUsageStatistics) X(JSGlobalContextCreate) X(JSGlobalContextRelease) X(JSLock)     \
  X(JSObjectCallAsFunction) X(JSObjectGetProperty) X(JSObjectMakeFunctionWithCallback)           \
  X(JSObjectMakeTypedArrayWithBytesNoCopy) X(JSStringCreateWithCharacters)                       \
  X(JSStringGetCharactersPtr) X(JSStringGetLength) X(JSStringRelease) X(JSUnlock)                \
  X(JSValueMakeString) X(JSValueProtect) X(JSValueToNumber) X(JSValueToStringCopy)

const char *_Nullable javascript_bind(void *library, JavaScriptCore *table);

#pragma clang assume_nonnull end
