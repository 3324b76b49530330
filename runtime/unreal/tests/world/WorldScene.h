// A test of the world subsystems. Garbage is collected after every tick.
#pragma once

#include "AIController.h"
#include "DrawDebugHelpers.h"
#include "Engine/World.h"
#include "GameFramework/Pawn.h"
#include "UsgraphDeathSubsystem.h"
#include "UsgraphImmunitySubsystem.h"

struct FWorldScene
{
	FWorldScene() { StandIn::LogLines.clear(); }
	~FWorldScene() { StandIn::CollectGarbage(nullptr); }

	APawn* PawnAt(double X, double Y = 0.0)
	{
		APawn* Pawn = World->SpawnActor<APawn>();
		Pawn->StandInLocation = FVector(X, Y, 0.0);
		return Pawn;
	}

	AAIController* ControllerOf(APawn* Pawn)
	{
		AAIController* Controller = World->SpawnActor<AAIController>();
		Controller->StandInPawn = Pawn;
		return Controller;
	}

	/** One second a tick. */
	void Tick(int32 Count = 1)
	{
		for (; Count > 0; --Count)
		{
			StandIn::Drawn.clear();
			World->StandInTick(1.0f);
			StandIn::CollectGarbage(World);
		}
	}

	/** A save that an earlier release wrote. */
	static TArray<uint8> Stored(const std::string& Path)
	{
		TArray<uint8> Bytes;
		std::FILE* File = std::fopen((RUNTIME_FOLDER "/" + Path).c_str(), "rb");
		check(File);
		for (int Byte; (Byte = std::fgetc(File)) != EOF;) Bytes.Add(static_cast<uint8>(Byte));
		std::fclose(File);
		return Bytes;
	}

	static bool Logged(const char* Part) { return !StandIn::LogLines.empty() && StandIn::LogLines.back().find(Part) != std::string::npos; }

	static bool Drew(const char* Shape)
	{
		for (const std::string& Line : StandIn::Drawn) if (Line == Shape) return true;
		return false;
	}

	UWorld* World = NewObject<UWorld>(nullptr);
	UUsgraphDeathSubsystem* Deaths = World->StandInOfferSubsystem<UUsgraphDeathSubsystem>();
	UUsgraphImmunitySubsystem* Immunity = World->StandInOfferSubsystem<UUsgraphImmunitySubsystem>();
};

inline std::vector<void (*)(FWorldScene&)> WorldScenes;

#define SCENE(Name) \
	static void Name(FWorldScene& Scene); \
	static const bool bAdded##Name = (WorldScenes.push_back(&Name), true); \
	static void Name(FWorldScene& Scene)
