// Runs every automation test, or those that the command line names.
#include "Misc/AutomationTest.h"

int main(int Count, char** Names)
{
	int32 Played = 0;
	for (FAutomationTestBase* Test : FAutomationTestBase::StandInAll)
	{
		if (Count == 1 || std::find(Names + 1, Names + Count, Test->StandInName.substr(Test->StandInName.rfind('.') + 1)) != Names + Count)
		{
			StandIn::LogLines.clear();
			Played += Test->RunTest(FString());
		}
	}
	std::printf("%d scenes passed\n", Played);
}
