#include "UsgraphTask.h"

#include "UsgraphComponent.h"
#include "UsgraphLog.h"

void UUsgraphTask::Execute_Implementation(AAIController* Controller, APawn* Pawn)
{
	FinishExecute(true);
}

void UUsgraphTask::FinishExecute(bool bSuccess)
{
	UsgraphRun.FinishExecute(bSuccess);
}

float UUsgraphTask::GetFloatArgument(const FString& Parameter) const
{
	return static_cast<float>(FindArgument(Parameter, UsgraphDetail::FValue::EType::Float).Number);
}

int32 UUsgraphTask::GetIntArgument(const FString& Parameter) const
{
	return static_cast<int32>(FindArgument(Parameter, UsgraphDetail::FValue::EType::Int).Number);
}

bool UUsgraphTask::GetBoolArgument(const FString& Parameter) const
{
	return FindArgument(Parameter, UsgraphDetail::FValue::EType::Bool).Number > 0.0;
}

FVector UUsgraphTask::GetVectorArgument(const FString& Parameter) const
{
	return FindArgument(Parameter, UsgraphDetail::FValue::EType::Vector).Vector;
}

UObject* UUsgraphTask::GetObjectArgument(const FString& Parameter) const
{
	return FindArgument(Parameter, UsgraphDetail::FValue::EType::Object).Object.Get();
}

FRotator UUsgraphTask::GetRotatorArgument(const FString& Parameter) const
{
	return FindArgument(Parameter, UsgraphDetail::FValue::EType::Rotator).AsRotator();
}

FName UUsgraphTask::GetNameArgument(const FString& Parameter) const
{
	return FindArgument(Parameter, UsgraphDetail::FValue::EType::Name).Name;
}

FString UUsgraphTask::GetStringArgument(const FString& Parameter) const
{
	return FindArgument(Parameter, UsgraphDetail::FValue::EType::String).String;
}

FGameplayTag UUsgraphTask::GetTagArgument(const FString& Parameter) const
{
	return UsgraphDetail::TagNamed(GetNameArgument(Parameter));
}

UClass* UUsgraphTask::GetClassArgument(const FString& Parameter) const
{
	return FindArgument(Parameter, UsgraphDetail::FValue::EType::Class).AsClass();
}

uint8 UUsgraphTask::GetEnumArgument(const FString& Parameter) const
{
	return static_cast<uint8>(FindArgument(Parameter, UsgraphDetail::FValue::EType::Enum).Number);
}

UWorld* UUsgraphTask::GetWorld() const
{
	// The class default object has no component, and answering none for it lets Blueprints use Delay and the like.
	const UUsgraphComponent* Graph = Cast<UUsgraphComponent>(GetOuter());
	return Graph ? Graph->GetWorld() : nullptr;
}

UsgraphDetail::FValue UUsgraphTask::FindArgument(const FString& Parameter, UsgraphDetail::FValue::EType Type) const
{
	for (const UsgraphDetail::FArgument& Argument : UsgraphArguments)
	{
		if (Argument.Value.Type == Type && FCString::Strcmp(Argument.Name, *Parameter) == 0)
		{
			return Argument.Value;
		}
	}
	UsgraphWarnOnce(*this, FString::Printf(
		TEXT("the task has no parameter '%s' of type %s."), *Parameter, UsgraphDetail::FValue::TypeName(Type)));
	return UsgraphDetail::FValue();
}
