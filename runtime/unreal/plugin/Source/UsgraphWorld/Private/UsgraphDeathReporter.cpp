#include "UsgraphDeathReporter.h"

#include "Engine/World.h"
#include "UsgraphBody.h"
#include "UsgraphDeathSubsystem.h"
#include "UsgraphLibrary.h"

bool UUsgraphDeathReporter::ReportHealth(float Health, AActor* Killer)
{
	if (Health > 0.0f)
	{
		bAlive = true;
	}
	return bAlive && Health <= 0.0f && ReportDeath(Killer);
}

bool UUsgraphDeathReporter::ReportDeath(AActor* Killer)
{
	bAlive = false;
	UUsgraphDeathSubsystem* Deaths = GetWorld() ? GetWorld()->GetSubsystem<UUsgraphDeathSubsystem>() : nullptr;
	if (!Deaths)
	{
		UE_LOG(LogUsgraphWorld, Warning, TEXT("A death was not recorded. Is the usgraph_ffi library in the plugin's ThirdParty folder?"));
		return false;
	}
	const AActor* VictimBody = UsgraphBodyOf(GetOwner());
	const AActor* KillerBody = UsgraphBodyOf(Killer);
	FUsgraphDeath Death;
	Death.bHasVictim = bRecordVictim && VictimBody;
	Death.bHasKiller = bRecordKiller && KillerBody;
	if (Death.bHasVictim)
	{
		Death.Victim = VictimBody->GetActorLocation();
	}
	if (Death.bHasKiller)
	{
		Death.Killer = KillerBody->GetActorLocation();
		Death.KillerFacing = KillerBody->GetActorForwardVector();
	}
	return (Killer || !bRequireKiller) && (Death.bHasVictim || Death.bHasKiller) && Deaths->ReportDeath(Death);
}
