#include "UsgraphTask_RunEQSQuery.h"

#include "EnvironmentQuery/EnvQuery.h"
#include "EnvironmentQuery/EnvQueryManager.h"
#include "GameFramework/Pawn.h"
#include "UsgraphComponent.h"
#include "UsgraphLog.h"

void UUsgraphTask_RunEQSQuery::Execute_Implementation(AAIController* Controller, APawn* Pawn)
{
	if (!Query || !Pawn)
	{
		UsgraphWarnOnce(*this, TEXT("the task fails, because it needs a Query and a pawn."));
		FinishExecute(false);
		return;
	}
	FEnvQueryRequest Request(Query, Pawn);
	for (const UsgraphDetail::FArgument& Argument : UsgraphArguments)
	{
		if (Argument.Value.Type == UsgraphDetail::FValue::EType::Float)
		{
			Request.SetFloatParam(Argument.Name, static_cast<float>(Argument.Value.Number));
		}
	}
	QueryId = Request.Execute(RunMode, this, &UUsgraphTask_RunEQSQuery::OnQueryEnded);
	if (QueryId == INDEX_NONE)
	{
		FinishExecute(false);
	}
}

void UUsgraphTask_RunEQSQuery::Abort_Implementation(AAIController* Controller, APawn* Pawn)
{
	if (UEnvQueryManager* Manager = UEnvQueryManager::GetCurrent(this))
	{
		Manager->AbortQuery(QueryId);
	}
}

void UUsgraphTask_RunEQSQuery::OnQueryEnded(TSharedPtr<FEnvQueryResult> Result)
{
	UUsgraphComponent* Graph = Cast<UUsgraphComponent>(GetOuter());
	if (!Graph || !Result.IsValid() || !Result->IsSuccessful() || Result->Items.IsEmpty())
	{
		FinishExecute(false);
		return;
	}
	UsgraphDetail::FRunner& Runner = UsgraphDetail::FRunner::Of(*Graph);
	const bool bWritten = Runner.SetKey(ResultKey, UsgraphDetail::FValue(Result->GetItemAsLocation(0)))
		|| Runner.SetKey(ResultKey, UsgraphDetail::FValue(Result->GetItemAsActor(0)));
	if (!bWritten)
	{
		UsgraphWarnOnce(*this, FString::Printf(TEXT("the task fails, because the graph has no vec3 or entity key '%s'."), *ResultKey));
	}
	FinishExecute(bWritten);
}
