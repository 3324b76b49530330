#include "UsgraphTask.h"

#include "UsgraphComponent.h"
#include "UsgraphLog.h"

void UUsgraphTask::Execute_Implementation(AAIController* Controller, APawn* Pawn)
{
	FinishExecute(true);
}

void UUsgraphTask::FinishExecute(bool bSuccess)
{
	CurrentRun.FinishExecute(bSuccess);
}

float UUsgraphTask::GetFloatArgument(const FString& Parameter) const
{
	return static_cast<float>(FindArgument(Parameter, FUsgraphValue::EType::Float).Number);
}

int32 UUsgraphTask::GetIntArgument(const FString& Parameter) const
{
	return static_cast<int32>(FindArgument(Parameter, FUsgraphValue::EType::Int).Number);
}

bool UUsgraphTask::GetBoolArgument(const FString& Parameter) const
{
	return FindArgument(Parameter, FUsgraphValue::EType::Bool).Number > 0.0;
}

FVector UUsgraphTask::GetVectorArgument(const FString& Parameter) const
{
	return FindArgument(Parameter, FUsgraphValue::EType::Vector).Vector;
}

UObject* UUsgraphTask::GetObjectArgument(const FString& Parameter) const
{
	return FindArgument(Parameter, FUsgraphValue::EType::Object).Object.Get();
}

uint8 UUsgraphTask::GetEnumArgument(const FString& Parameter) const
{
	return static_cast<uint8>(FindArgument(Parameter, FUsgraphValue::EType::Enum).Number);
}

UWorld* UUsgraphTask::GetWorld() const
{
	// The class default object has no component, and answering none for it lets Blueprints use Delay and the like.
	const UUsgraphComponent* Graph = Cast<UUsgraphComponent>(GetOuter());
	return Graph ? Graph->GetWorld() : nullptr;
}

FUsgraphValue UUsgraphTask::FindArgument(const FString& Parameter, FUsgraphValue::EType Type) const
{
	for (const FUsgraphArgument& Argument : CurrentArguments)
	{
		if (Argument.Value.Type == Type && FCString::Strcmp(Argument.Name, *Parameter) == 0)
		{
			return Argument.Value;
		}
	}
	UsgraphWarnOnce(*this, FString::Printf(
		TEXT("the task has no parameter '%s' of type %s."), *Parameter, FUsgraphValue::TypeName(Type)));
	return FUsgraphValue();
}
