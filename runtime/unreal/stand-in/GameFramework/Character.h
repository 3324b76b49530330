// Stand-in: ACharacter.
#pragma once

#include "GameFramework/Pawn.h"

class ACharacter : public APawn
{
	STANDIN_CLASS(ACharacter, APawn, CLASS_None)
};
