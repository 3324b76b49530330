// Play in the editor, with the real `usl`. These scenes make the page's calls to `usl edit` themselves.
#include <netinet/in.h>
#include <sys/socket.h>

#include "AssetRegistry/IAssetRegistry.h"
#include "Editor.h"
#include "GameplayDebugger.h"
#include "Modules/ModuleManager.h"
#include "ProfilingDebugging/CpuProfilerTrace.h"
#include "SWebBrowser.h"
#include "Scene.h"
#include "Selection.h"
#include "Session.h"

std::unique_ptr<IModuleInterface> StandInMakeUsgraph();

namespace Session
{
USelection Selection;

std::string Post(const std::string& Call, const std::string& Body)
{
	const std::string Address = StandIn::Narrow(*SWebBrowser::StandInLoaded[SWebBrowser::StandInLoaded.Num() - 1]).substr(std::strlen("http://"));
	const std::size_t Slash = Address.find('/');
	sockaddr_in To = {AF_INET, htons(static_cast<uint16>(std::stoi(Address.substr(Address.find(':') + 1)))), {htonl(INADDR_LOOPBACK)}, {}};
	const int Socket = socket(AF_INET, SOCK_STREAM, 0);
	const std::string Request = "POST " + Address.substr(Slash, Address.find('#') - Slash) + "api/" + Call + " HTTP/1.1\r\nHost: " +
		Address.substr(0, Slash) + "\r\nContent-Length: " + std::to_string(Body.size()) + "\r\n\r\n" + Body;
	check(connect(Socket, reinterpret_cast<sockaddr*>(&To), sizeof To) == 0 && write(Socket, Request.data(), Request.size()) > 0);
	std::string Answer;
	char Bytes[4096];
	for (ssize_t Count; (Count = read(Socket, Bytes, sizeof Bytes)) > 0;) Answer.append(Bytes, static_cast<std::size_t>(Count));
	close(Socket);
	return Answer;
}

bool Has(const std::string& Text, const std::string& Part) { return Text.find(Part) != Text.npos; }
std::string View(const std::string& Filter = "") { return Post("debug/view", R"({"agent":0,"filter":")" + Filter + "\"}"); }

std::string Host(const std::string& Stops = "", const std::string& Resume = "false")
{
	return Post("debug/host", R"({"agent":0,"entities":0,"stops":[)" + Stops + R"(],"resume":)" + Resume + "}");
}

/** Saves one of the graphs that were compiled, with a change. */
void Save(const std::string& Graph, const TCHAR* Old = TEXT("\nroot"), const TCHAR* New = TEXT("\nroot"))
{
	TArray<uint8> Bytes;
	check(FFileHelper::LoadFileToArray(Bytes, UTF8_TO_TCHAR(GRAPHS "/" + Graph + ".usl")));
	const FString Text = UTF8_TO_TCHAR(std::string(Bytes.begin(), Bytes.end()));
	check(Text.Contains(Old));
	// The stand-in's registry does not keep its assets from the scenes' garbage collections.
	IAssetRegistry::GetChecked().StandInAssets.Reset();
	Write(UTF8_TO_TCHAR("My AI/" + Graph + ".usl"), *Text.Replace(Old, New));
}

UGameGuard* AddToCrowd(FScene& Scene)
{
	UGameGuard* Guard = NewObject<UGameGuard>(Scene.SpawnAgent());
	Guard->bTickInCrowd = true;
	Guard->RegisterComponent();
	return Guard;
}

/** How many agents tick by themselves in one more frame. */
int32 Loners(FScene& Scene)
{
	StandIn::Scopes.clear();
	Scene.Tick();
	return static_cast<int32>(std::count(StandIn::Scopes.begin(), StandIn::Scopes.end(), std::string("Usgraph_Guard")));
}

void SavingRetunesRunningAgents(FScene& Scene)
{
	Save("guard");
	UGameGuard* const Guards[] = {Scene.Add(), AddToCrowd(Scene), AddToCrowd(Scene)};
	const auto AllDo = [&](const std::string& Expected, int32 Alone, int32 Line = __builtin_LINE())
	{
		Scene.Expect(Loners(Scene) == Alone, "others ticked in lanes", Line);
		for (UGameGuard* Guard : Guards) Scene.Expect(Guard->TakeJournal() == Expected, "expected " + Expected, Line);
	};
	AllDo("patrol", 3);
	AllDo("tick patrol", 1);

	// The running task goes on, and the run that it was given before the edit still ends it.
	Save("guard", TEXT("laps + 1"), TEXT("laps + 5"));
	AllDo("tick patrol", 3);
	for (UGameGuard* Guard : Guards) Guard->LastRun.FinishExecute(true);
	AllDo("rest", 3);
	const FUsgraphSave Resting = Guards[0]->SaveGraphState();

	// An error, and an edit that takes a build, change nothing and are said.
	Save("guard", TEXT("-> rest"), TEXT("-> nothing"));
	AllDo("", 3);
	check(Logged('E', "E0003") == 1);
	Save("guard", TEXT("task rest"), TEXT("task rest\ntask sing"));
	for (UGameGuard* Guard : Guards) Guard->LastRun.FinishExecute(true);
	AllDo("", 3);
	check(Logged('E', "The graph guard was not reloaded, and goes on as before: the task `sing` is new") == 1);
	check(Guards[0]->Key_Laps == 5 && Guards[2]->Key_Laps == 5);
	AllDo("patrol", 3);

	// The engine gets the text of a name that the build never had.
	Save("guard", TEXT("{ noise: rising"), TEXT("{ when \"Brand New\" != \"Old\"\n noise: rising"));
	AllDo("tick patrol", 3);
	check(UsgraphDetail::FNames::Get().ToString(usgraph::Name("brand new")) == TEXT("Brand New"));

	// The running step is gone, so its task is aborted. The compiled graph has its lanes again.
	Save("guard", TEXT("patrol(to: post, speed: 2) -> rest"), TEXT("flee"));
	AllDo("abort patrol, flee", 3);
	Save("guard");
	AllDo("abort flee, patrol", 3);
	AllDo("tick patrol", 1);
	for (UGameGuard* Guard : Guards) check(Guard->LoadGraphState(Resting));
	Scene.Tick();
	EXPECT_JOURNAL(Guards[1], "abort patrol, rest");
}

void TheDebuggerFollowsTheSelectionAndPausesPlay(FScene& Scene)
{
	const std::string Flees = R"({"graph":"guard","who":"viewed","marks":["start:flee"]})";
	UGameGuard* const Guards[] = {AddToCrowd(Scene), AddToCrowd(Scene), AddToCrowd(Scene)};
	for (UGameGuard* Guard : Guards) PawnOf(Guard)->StandInLabel = TEXT("Gate guard");
	Scene.Tick();
	GEditor->PlayWorld = Scene.World;
	Await([] { return Has(Host(), R"("play":"playing","selected":null)"); });
	check(GEditor->ShouldDisableCPUThrottlingDelegates[0].StandInCall());

	Selection.StandInSelected = {Scene.SpawnPawn(), PawnOf(Guards[1])};
	Await([] { return Has(Host(), R"("name":"Gate guard","agent":null)"); });
	const std::string Told = Host();
	Post("debug/start", "{\"port\":" + std::to_string(std::stoi(Told.substr(Told.find("\"port\":") + 7))) + "}");
	Await([&] { return Loners(Scene) == 1 && Has(Host(Flees), R"("agent":0)"); });
	check(Has(View(), R"("count":1)") && Has(View(), R"("running":"patrol")"));

	// The page makes no call between the breakpoint's tick and the pause.
	Guards[1]->TakeJournal();
	Guards[1]->Key_Danger = 1.0f;
	Guards[1]->Key_Enemy = Scene.SpawnPawn(TEXT("Thief"));
	Scene.Tick();
	Await([] { return GEditor->bStandInShownPaused; });
	Scene.Tick(3);
	EXPECT_JOURNAL(Guards[1], "abort patrol, flee");
	Await([&] { return Has(Host(Flees), R"(","Thief"])"); });
	check(Has(Host(Flees, "true"), R"("hits":1)"));
	Await([] { return !GEditor->bStandInShownPaused; });

	// The Gameplay Debugger selects too. The breakpoint is only for the agent in view.
	const std::unique_ptr<IModuleInterface> Module = StandInMakeUsgraph();
	Module->StartupModule();
	IGameplayDebugger::Get().StandInCategory.StandInMake()->CollectData(nullptr, PawnOf(Guards[2]));
	Module->ShutdownModule();
	Await([&] { return Scene.Tick(), Has(Host(Flees), R"("name":"Gate guard #2","agent":1)"); });
	Guards[2]->Key_Danger = 1.0f;
	Save("guard", TEXT("weight: 0.5"), TEXT("weight: 0.75"));
	Await([&] { return Scene.Tick(), Has(View(), R"("name":"Gate guard #2","graph":"guard","running":"flee")"); });
	check(Has(View(), R"("weight":0.75)") && Has(Host(), R"("hits":1)") && Has(View(), R"("mismatches":0)"));
	for (UGameGuard* Guard : Guards) Guard->GetOwner()->Destroy();
}

/** Once it returns, the debugger is listening, and has all that came before. */
void ShowNewAgent(const std::string& Name)
{
	FScene Scene(*FAutomationTestBase::StandInAll[0]);
	GEditor->PlayWorld = Scene.World;
	PawnOf(Scene.Add())->StandInLabel = UTF8_TO_TCHAR(Name);
	Await([&] { return Scene.Tick(), Has(View(Name), Name); });
}

/** A session of the life-cycle scenes, with every agent selected. The debugger plays each tick on the interpreter. */
void EverySceneHoldsWhileRecorded(const std::string& Round)
{
	UWorld::StandInBeforeTick = [](UWorld& World)
	{
		GEditor->PlayWorld = &World;
		Selection.StandInSelected.Reset();
		for (AActor* Actor : World.StandInActors()) Selection.StandInSelected.Add(Actor);
		FTSTicker::GetCoreTicker().Tick(0.0f);
	};
	ShowNewAgent("Before " + Round);
	for (FAutomationTestBase* Test : FAutomationTestBase::StandInAll) check(Test->RunTest(FString()));
	ShowNewAgent("After " + Round);
	UWorld::StandInBeforeTick = nullptr;
	GEditor->PlayWorld = nullptr;
}

void Play()
{
	static UEditorEngine Editor;
	Editor.StandInSelection = &Selection;
	GEditor = &Editor;
	for (const auto Body : {SavingRetunesRunningAgents, TheDebuggerFollowsTheSelectionAndPausesPlay})
	{
		FScene Scene(*FAutomationTestBase::StandInAll[0]);
		Body(Scene);
		GEditor->PlayWorld = nullptr;
	}
	// The debugger finds each later session by itself, and keeps what it has.
	for (const bool bRetuned : {false, true})
	{
		for (const char* Graph : {"guard", "soldier"}) Save(Graph, TEXT("\nroot"), bRetuned ? TEXT("\n// Retuned.\nroot") : TEXT("\nroot"));
		EverySceneHoldsWhileRecorded(bRetuned ? "retuned" : "compiled");
	}
	Await([] { return Has(Host(), R"("play":"stopped")"); });
	const std::string Last = View();
	check(Has(Last, R"("graph":"soldier")") && Has(Last, "Gate guard #2") && Has(Last, R"("mismatches":0)"));
}
} // namespace Session
