#include "UsgraphFactor.h"

#include "UsgraphComponent.h"

UWorld* UUsgraphFactor::GetWorld() const
{
	const UUsgraphComponent* Graph = Cast<UUsgraphComponent>(GetOuter());
	return Graph ? Graph->GetWorld() : nullptr;
}
