#include "UsgraphListener.h"

#include "AIController.h"
#include "GameFramework/Pawn.h"
#include "Perception/AIPerceptionComponent.h"
#include "Perception/AISense_Damage.h"
#include "Perception/AISense_Hearing.h"
#include "Perception/AISense_Sight.h"
#include "UsgraphComponent.h"

void UUsgraphListener::Follow(UUsgraphComponent& Graph)
{
	const UsgraphDetail::FRunner& Runner = UsgraphDetail::FRunner::Of(Graph);
	if (Perception.IsValid() && ForPawn.Get() == Runner.GetPawn() && ForController.Get() == Runner.GetController())
	{
		return;
	}
	if (Perception.IsValid())
	{
		Perception->OnTargetPerceptionUpdated.RemoveAll(this);
	}
	ForPawn = Runner.GetPawn();
	ForController = Runner.GetController();
	Perception = UsgraphDetail::FindPerception(Runner);
	if (Perception.IsValid())
	{
		Perception->OnTargetPerceptionUpdated.AddDynamic(this, &UUsgraphListener::OnUpdated);
	}
}

void UUsgraphListener::OnUpdated(AActor* Actor, FAIStimulus Stimulus)
{
	using EKind = UsgraphDetail::FStimulus::EKind;
	const auto Tell = [&](EKind Kind) { Hear(UsgraphDetail::FStimulus{Kind, Actor, Stimulus.StimulusLocation, Stimulus.Strength}); };
	// The engine also tells of each stimulus as it expires.
	if (Stimulus.IsExpired())
	{
		return;
	}
	if (Stimulus.Type == UAISense::GetSenseID<UAISense_Sight>())
	{
		Tell(Stimulus.WasSuccessfullySensed() ? EKind::Seen : EKind::Lost);
	}
	else if (Stimulus.Type == UAISense::GetSenseID<UAISense_Hearing>())
	{
		Tell(EKind::Heard);
	}
	else if (Stimulus.Type == UAISense::GetSenseID<UAISense_Damage>())
	{
		Tell(EKind::Damaged);
	}
}
