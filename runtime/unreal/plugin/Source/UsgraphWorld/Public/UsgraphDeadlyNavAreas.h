// One navigation area for each cost tier, since the engine ties a cost to a class.
#pragma once

#include "CoreMinimal.h"
#include "NavAreas/NavArea.h"
#include "UsgraphDeadlyNavAreas.generated.h"

/** Where one has died. */
UCLASS()
class USGRAPHWORLD_API UNavArea_UsgraphDeadly1 : public UNavArea
{
	GENERATED_BODY()

public:
	UNavArea_UsgraphDeadly1() { DefaultCost = 100.0f; }
};

/** Where two have died. */
UCLASS()
class USGRAPHWORLD_API UNavArea_UsgraphDeadly2 : public UNavArea
{
	GENERATED_BODY()

public:
	UNavArea_UsgraphDeadly2() { DefaultCost = 300.0f; }
};

/** Where three have died. */
UCLASS()
class USGRAPHWORLD_API UNavArea_UsgraphDeadly3 : public UNavArea
{
	GENERATED_BODY()

public:
	UNavArea_UsgraphDeadly3() { DefaultCost = 600.0f; }
};

/** Where four have died. */
UCLASS()
class USGRAPHWORLD_API UNavArea_UsgraphDeadly4 : public UNavArea
{
	GENERATED_BODY()

public:
	UNavArea_UsgraphDeadly4() { DefaultCost = 1000.0f; }
};

/** Where five have died. */
UCLASS()
class USGRAPHWORLD_API UNavArea_UsgraphDeadly5 : public UNavArea
{
	GENERATED_BODY()

public:
	UNavArea_UsgraphDeadly5() { DefaultCost = 1700.0f; }
};

/** Where six have died. */
UCLASS()
class USGRAPHWORLD_API UNavArea_UsgraphDeadly6 : public UNavArea
{
	GENERATED_BODY()

public:
	UNavArea_UsgraphDeadly6() { DefaultCost = 2800.0f; }
};

/** Where seven have died. */
UCLASS()
class USGRAPHWORLD_API UNavArea_UsgraphDeadly7 : public UNavArea
{
	GENERATED_BODY()

public:
	UNavArea_UsgraphDeadly7() { DefaultCost = 4600.0f; }
};

/** Where eight or more have died. */
UCLASS()
class USGRAPHWORLD_API UNavArea_UsgraphDeadly8 : public UNavArea
{
	GENERATED_BODY()

public:
	UNavArea_UsgraphDeadly8() { DefaultCost = 7500.0f; }
};
