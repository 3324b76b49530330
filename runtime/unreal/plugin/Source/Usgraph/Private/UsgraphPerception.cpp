#include "Detail/UsgraphPerception.h"

#include "AIController.h"
#include "Detail/UsgraphRunner.h"
#include "GameFramework/Pawn.h"
#include "Perception/AIPerceptionComponent.h"
#include "Perception/AISense_Hearing.h"
#include "Perception/AISense_Sight.h"
#include "UsgraphLog.h"

namespace UsgraphDetail
{
UAIPerceptionComponent* FindPerception(const FRunner& Runner)
{
	const AActor* const Holders[] = {Runner.GetController(), Runner.GetPawn()};
	for (const AActor* Holder : Holders)
	{
		if (UAIPerceptionComponent* Perception = Holder ? Holder->FindComponentByClass<UAIPerceptionComponent>() : nullptr)
		{
			return Perception;
		}
	}
	if (Runner.GetPawn())
	{
		UsgraphWarnOnce(*Runner.GetPawn(), TEXT("its graph perceives nothing, because its controller has no AI Perception component."));
	}
	return nullptr;
}

void ForEachPerceived(const FRunner& Runner, TFunctionRef<void(const FPerceived&)> Visit)
{
	const UAIPerceptionComponent* Perception = FindPerception(Runner);
	if (!Perception || !Runner.GetPawn())
	{
		return;
	}
	for (auto Entry = Perception->GetPerceptualDataConstIterator(); Entry; ++Entry)
	{
		const FActorPerceptionInfo& Info = Entry.Value();
		if (Info.Target.IsValid() && Info.HasAnyKnownStimulus())
		{
			FPerceived Perceived;
			Perceived.Actor = Info.Target.Get();
			Perceived.Position = Info.GetLastStimulusLocation(&Perceived.Age);
			Perceived.Distance = static_cast<float>(FVector::Dist(Perceived.Position, Runner.GetPawn()->GetActorLocation()));
			Perceived.bSeen = Info.IsSenseActive(UAISense::GetSenseID<UAISense_Sight>());
			Perceived.bHeard = Info.IsSenseActive(UAISense::GetSenseID<UAISense_Hearing>());
			Perceived.bHostile = Info.bIsHostile != 0;
			Visit(Perceived);
		}
	}
}
} // namespace UsgraphDetail
