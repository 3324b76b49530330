// The game module of the project that `usl unreal verify` builds. No other build compiles this folder.
#include "Modules/ModuleManager.h"

IMPLEMENT_PRIMARY_GAME_MODULE(FDefaultGameModuleImpl, UsgraphProof, "UsgraphProof");
