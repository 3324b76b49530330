// Stands for the engine's editor on a command line: it runs the automation tests, and writes their report as that does.
#include "Misc/AutomationTest.h"

static std::string Option(char** Words, const std::string& Name)
{
	for (; *Words; ++Words) if (std::string(*Words).starts_with(Name)) return *Words + Name.size();
	std::abort();
}

int main(int, char** Words)
{
	const std::string Wanted = Option(Words, "-ExecCmds=Automation RunTests ");
	std::string Tests;
	for (FAutomationTestBase* Test : FAutomationTestBase::StandInAll)
	{
		if (!Test->StandInName.starts_with(Wanted)) continue;
		std::string Entries;
		Test->StandInOnError = [&](const std::string& Error) { Entries = R"({"event":{"type":"Error","message":")" + Error + R"("}})"; };
		const char* State = Test->RunTest(FString()) && Entries.empty() ? "Success" : "Fail";
		Tests += R"(,{"fullTestPath":")" + Test->StandInName + R"(","state":")" + State + R"(","entries":[)" + Entries + "]}";
	}
	std::FILE* Report = std::fopen((Option(Words, "-ReportExportPath=") + "/index.json").c_str(), "w");
	std::fprintf(Report, "\xEF\xBB\xBF{\"tests\":[%s]}", Tests.c_str() + 1);
	return std::fclose(Report);
}
