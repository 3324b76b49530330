// Stand-in: UClass is beside UObject.
#pragma once

#include "UObject/Object.h"
