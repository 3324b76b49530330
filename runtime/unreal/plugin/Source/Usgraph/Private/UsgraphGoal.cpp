#include "Detail/UsgraphGoal.h"

#include "GameFramework/Actor.h"
#include "UsgraphLog.h"
#include "UsgraphTask.h"

namespace UsgraphDetail
{
FGoal FGoal::Of(const UUsgraphTask& Task)
{
	for (const FArgument& Argument : Task.UsgraphArguments)
	{
		if (Argument.Value.Type == FValue::EType::Vector)
		{
			return {true, nullptr, Argument.Value.Vector};
		}
		if (Argument.Value.Type == FValue::EType::Object)
		{
			AActor* Target = Cast<AActor>(Argument.Value.Object.Get());
			return Target ? FGoal{true, Target, Target->GetActorLocation()} : FGoal();
		}
	}
	UsgraphWarnOnce(Task, TEXT("the task fails, because it has no vec3 or entity parameter."));
	return FGoal();
}
} // namespace UsgraphDetail
