// Stand-in: the core types, and the macros that break careless names.
#pragma once

#include "Containers/Array.h"
#include "Containers/EnumAsByte.h"
#include "Containers/Map.h"
#include "Containers/Set.h"
#include "Containers/UnrealString.h"
#include "Delegates/Delegate.h"
#include "HAL/Platform.h"
#include "Internationalization/Text.h"
#include "Logging/LogMacros.h"
#include "Math/Rotator.h"
#include "Math/Vector.h"
#include "Templates/Function.h"
#include "Templates/SharedPointer.h"
#include "UObject/NameTypes.h"

#define checkf(Condition, ...) check(Condition)
#define checkSlow(Condition) check(Condition)
#define checkCode(Code) { Code; }
#define checkNoEntry() check(false)
#define verify(Condition) check(Condition)
#define verifyf(Condition, ...) check(Condition)
#define ensure(Condition) (!!(Condition))
#define ensureAlways(Condition) (!!(Condition))
#define ensureMsgf(Condition, ...) (!!(Condition))
#define unimplemented() check(false)
#define LIKELY(Condition) (Condition)
#define UNLIKELY(Condition) (Condition)
#define PI (3.1415926535897932f)
#define HALF_PI (1.57079632679f)
#define INV_PI (0.31830988618f)
#define DELTA (0.00001f)
#define SMALL_NUMBER (1.e-8f)
#define KINDA_SMALL_NUMBER (1.e-4f)
#define BIG_NUMBER (3.4e+38f)
#define MAX_FLT 3.402823466e+38F
#define MAX_flt (3.402823466e+38F)
#define MAX_uint8 ((uint8)0xff)
#define MAX_int32 ((int32)0x7fffffff)
#define IN
#define OUT
// From the Windows headers. The standard library's headers that we use are all included above.
#define min(A, B) ((A) < (B) ? (A) : (B))
#define max(A, B) ((A) > (B) ? (A) : (B))
#define near
#define far
#define GetObject GetObjectW
