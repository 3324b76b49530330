// Stand-in: one query at a time, which a test answers. Aborting a query calls its delegate too.
#pragma once

#include "EnvironmentQuery/EnvQueryTypes.h"
#include "UObject/WeakObjectPtr.h"

class UEnvQuery;

class UEnvQueryManager
{
public:
	static UEnvQueryManager* GetCurrent(const UObject* WorldContextObject) { static UEnvQueryManager Only; return &Only; }

	bool AbortQuery(int32 RequestID) { return RequestID == StandInId && (StandInAnswer({{}, false}), true); }

	void StandInAnswer(const FEnvQueryResult& Result)
	{
		StandInPending.ExecuteIfBound(MakeShareable(new FEnvQueryResult(Result)));
		StandInPending = {};
	}

	TDelegate<void(TSharedPtr<FEnvQueryResult>)> StandInPending;
	TMap<FName, float> StandInParams;
	int32 StandInId = 0;
};

struct FEnvQueryRequest
{
	FEnvQueryRequest(const UEnvQuery* Query, UObject* RequestOwner) : Manager(UEnvQueryManager::GetCurrent(RequestOwner)) { check(Query && RequestOwner); }

	FEnvQueryRequest& SetFloatParam(FName ParamName, float Value) { return Manager->StandInParams.Add(ParamName, Value), *this; }

	template <class UserClass>
	int32 Execute(EEnvQueryRunMode::Type Mode, UserClass* InObj, void (UserClass::*InMethod)(TSharedPtr<FEnvQueryResult>))
	{
		Manager->StandInPending = decltype(Manager->StandInPending)::CreateUObject(InObj, InMethod);
		return ++Manager->StandInId;
	}

private:
	UEnvQueryManager* Manager;
};
