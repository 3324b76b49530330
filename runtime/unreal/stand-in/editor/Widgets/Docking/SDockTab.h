// Stand-in: a tab, which owns its content.
#pragma once

#include "Widgets/SWidget.h"

enum ETabRole : uint8 { NomadTab };
struct SDockTab : SWidget { std::shared_ptr<SWidget> StandInContent; };
