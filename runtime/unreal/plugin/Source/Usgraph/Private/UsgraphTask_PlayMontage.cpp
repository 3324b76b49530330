#include "UsgraphTask_PlayMontage.h"

#include "Animation/AnimInstance.h"
#include "Animation/AnimMontage.h"
#include "Components/SkeletalMeshComponent.h"
#include "GameFramework/Pawn.h"
#include "UsgraphLog.h"

void UUsgraphTask_PlayMontage::Execute_Implementation(AAIController* Controller, APawn* Pawn)
{
	const USkeletalMeshComponent* Mesh = Pawn ? Pawn->FindComponentByClass<USkeletalMeshComponent>() : nullptr;
	Animation = Mesh ? Mesh->GetAnimInstance() : nullptr;
	if (!Montage || !Animation.IsValid() || Animation->Montage_Play(Montage, PlayRate) <= 0.0f)
	{
		UsgraphWarnOnce(*this, Montage ? TEXT("the task fails, because the pawn's mesh cannot play its Montage.") : TEXT("the task fails, because its Montage is not set."));
		FinishExecute(false);
		return;
	}
	FOnMontageEnded OnEnded = FOnMontageEnded::CreateUObject(this, &UUsgraphTask_PlayMontage::OnMontageEnded);
	Animation->Montage_SetEndDelegate(OnEnded, Montage);
	if (!StartSection.IsNone())
	{
		Animation->Montage_JumpToSection(StartSection, Montage);
	}
}

void UUsgraphTask_PlayMontage::Abort_Implementation(AAIController* Controller, APawn* Pawn)
{
	if (Montage && Animation.IsValid())
	{
		Animation->Montage_Stop(Montage->GetDefaultBlendOutTime(), Montage);
	}
}

void UUsgraphTask_PlayMontage::OnMontageEnded(UAnimMontage* Ended, bool bInterrupted)
{
	FinishExecute(!bInterrupted);
}
