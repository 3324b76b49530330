#include "UsgraphRun.h"

#include "UsgraphComponent.h"

void FUsgraphRun::FinishExecute(bool bSuccess) const
{
	if (UUsgraphComponent* Graph = Component.Get())
	{
		Graph->FinishExecute(*this, bSuccess);
	}
}
