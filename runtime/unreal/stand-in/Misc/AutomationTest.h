// Stand-in: automation tests, which the first failure ends unless something takes it.
#pragma once

#include "CoreMinimal.h"

namespace EAutomationTestFlags { enum Type { EditorContext = 1, ProductFilter = 2 }; }

class FAutomationTestBase
{
public:
	explicit FAutomationTestBase(const char* Name) : StandInName(Name) { StandInAll.push_back(this); }
	virtual ~FAutomationTestBase() = default;
	virtual bool RunTest(const FString& Parameters) = 0;

	void AddError(const FString& InError)
	{
		if (StandInOnError) return StandInOnError(StandIn::Narrow(*InError));
		std::fprintf(stderr, "%s: %s\n", StandInName.c_str(), StandIn::Narrow(*InError).c_str());
		std::abort();
	}

	std::string StandInName;
	std::function<void(const std::string&)> StandInOnError;
	static inline std::vector<FAutomationTestBase*> StandInAll;
};

#define IMPLEMENT_SIMPLE_AUTOMATION_TEST(TClass, PrettyName, TFlags) \
	struct TClass : FAutomationTestBase \
	{ \
		TClass() : FAutomationTestBase(PrettyName) { static_assert((TFlags) == 3); } \
		bool RunTest(const FString& Parameters) override; \
	} TClass##Instance;
