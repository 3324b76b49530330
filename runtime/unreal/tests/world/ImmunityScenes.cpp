// Actors as characters of the immune network.
#include "WorldScene.h"

static AActor* AddWith(FWorldScene& Scene, AActor* Actor, const TArray<uint8>& Traits)
{
	check(Scene.Immunity->AddCharacter(Actor) >= 0 && Scene.Immunity->SetTraits(Actor, Traits));
	return Actor;
}

static const TArray<uint8> RobberTraits = {80, 70, 10, 60, 10, 20, 20, 20, 10};
static const TArray<uint8> WorkerTraits = {10, 20, 70, 10, 60, 80, 20, 20, 10};

SCENE(NeighboursFollowActorsAsTheyMoveAndGo)
{
	APawn* Body = Scene.PawnAt(3.0, 3.0);
	AActor* Robber = AddWith(Scene, Scene.PawnAt(0.0), RobberTraits);
	AActor* Friend = AddWith(Scene, Scene.ControllerOf(Body), RobberTraits);
	AActor* Worker = AddWith(Scene, Scene.PawnAt(5.0), WorkerTraits);
	check(Scene.Immunity->GetCharacterClass(Robber) == FName(TEXT("Robber")) && Scene.Immunity->GetTrait(Worker, TEXT("mining")) == 0.8f);
	check(Scene.Immunity->GetAffinity(Robber, Friend) == 1.0f);
	Scene.Immunity->bDrawDebug = true;
	Scene.Tick();
	TArray<FUsgraphNeighbour> Found = Scene.Immunity->GetNeighbours(Robber);
	check(Found.Num() == 2 && Found[0].Actor == Worker && Found[0].ClassName == FName(TEXT("worker")) && !Found[0].bInteract);
	check(Found[1].Distance == 6.0f && Found[1].bInteract);
	check(Scene.Drew("white worker at 5 0 0") && Scene.Drew("green line ending at 3 3 0") && Scene.Drew("warm line ending at 5 0 0"));

	Body->StandInLocation = FVector(1.0, 1.0, 500.0);
	Worker->Destroy();
	check(Scene.Immunity->GetNeighbours(Robber).Num() == 1);
	Scene.Tick(2);
	Found = Scene.Immunity->GetNeighbours(Robber);
	check(Found.Num() == 1 && Found[0].Distance == 2.0f && StandIn::LogLines.empty());
	// The new actor takes the destroyed one's place in memory, but not its character.
	check(Scene.Immunity->GetCharacterClass(Scene.PawnAt(0.0)).IsNone() && Scene.Logged("has no character"));
	check(Scene.Immunity->RemoveCharacter(Friend) && Scene.Immunity->GetNeighbours(Robber).IsEmpty());
}

SCENE(AGenerationRunsEachIntervalOverSeveralFrames)
{
	int32 Generations = 0;
	Scene.Immunity->OnGeneration.StandInAdd([&] { ++Generations; });
	Scene.Immunity->CharactersPerFrame = 10;
	for (int32 Index = 0; Index < 40; ++Index) Scene.Immunity->AddCharacter(Scene.PawnAt(Index));
	Scene.Tick(61);
	check(Generations == 0);
	Scene.Tick(58);
	check(Generations == 1);
	Scene.Tick(20);
	check(Generations == 2);
}

SCENE(ActorsClaimLoadedCharactersById)
{
	const int64 Id = Scene.Immunity->AddCharacter(Scene.PawnAt(0.0), 7);
	AActor* Worker = AddWith(Scene, Scene.PawnAt(1.0), WorkerTraits);
	check(Id == 7 && !Scene.Immunity->LoadState({1, 2, 3}) && Scene.Immunity->LoadState(Scene.Immunity->SaveState()));
	Scene.Tick(2);
	check(Scene.Immunity->AddCharacter(Scene.PawnAt(2.0)) == 1);
	check(Scene.Immunity->AddCharacter(Worker, 0) == 0 && Scene.Immunity->GetTrait(Worker, TEXT("mining")) == 0.8f);
	const int32 WithUnclaimed = Scene.Immunity->SaveState().Num();
	Scene.Immunity->RemoveUnclaimedCharacters();
	check(Scene.Immunity->SaveState().Num() < WithUnclaimed && Scene.Immunity->GetCharacterClass(Worker) == FName(TEXT("worker")));
	check(Scene.Immunity->RespawnCharacter(Worker) && Scene.Immunity->GetTrait(Worker, TEXT("mining")) != 0.8f);
}

SCENE(CharactersSavedInVersion1Load)
{
	check(Scene.Immunity->LoadState(Scene.Stored("immunity/tests/it/version-1.immunity")));
	// Of the ids from 0 to 39, the save lacks only 2.
	check(Scene.Immunity->AddCharacter(Scene.PawnAt(0.0)) == 2 && Scene.Immunity->AddCharacter(Scene.PawnAt(0.0)) == 40);
}

SCENE(AGameHasItsOwnModelAndMistakesAreLogged)
{
	check(!Scene.Immunity->Restart(1, TEXT("traits = 3")) && Scene.Logged("Refused"));
	check(Scene.Immunity->Restart(1, TEXT("traits = { courage = 1 }\nclasses = { hero = { courage = 100 }, mouse = {} }\nsettings = { points = 50 }")));
	AActor* Hero = AddWith(Scene, Scene.PawnAt(0.0), {90});
	check(Scene.Immunity->GetCharacterClass(Hero) == FName(TEXT("hero")));
	check(!Scene.Immunity->SetTraits(Hero, {101}) && Scene.Logged("courage"));
	check(Scene.Immunity->GetTrait(Hero, TEXT("greed")) == 0.0f && Scene.Logged("no trait greed"));
	check(Scene.Immunity->AddCharacter(Hero) == -1 && Scene.Immunity->AddCharacter(nullptr) == -1);
	check(Scene.Immunity->AddCharacter(Scene.PawnAt(0.0), 0) == -1 && !Scene.Immunity->RemoveCharacter(nullptr));
	Hero->Destroy();
	check(Scene.Immunity->AddCharacter(Scene.PawnAt(0.0), 0) == 0);
}
