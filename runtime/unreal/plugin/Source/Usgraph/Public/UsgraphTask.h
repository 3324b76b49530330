// A task that any number of graphs can use.
#pragma once

#include "CoreMinimal.h"
#include "Detail/UsgraphValue.h"
#include "UObject/Object.h"
#include "UsgraphRun.h"
#include "UsgraphTask.generated.h"

class AAIController;
class APawn;

namespace UsgraphDetail
{
struct FGoal;
}

/**
 * Derive from this, and name the class in a graph component's Tasks. Each agent has its own object, which serves run
 * after run until one is aborted. The next run then gets a new object, which nothing left of the old run can finish.
 */
UCLASS(Abstract, Blueprintable, EditInlineNew, CollapseCategories)
class USGRAPH_API UUsgraphTask : public UObject
{
	GENERATED_BODY()

public:
	/** The task starts. It runs until Finish Execute, which the default calls at once with success. */
	UFUNCTION(BlueprintNativeEvent, Category = "Usgraph")
	void Execute(AAIController* Controller, APawn* Pawn);
	virtual void Execute_Implementation(AAIController* Controller, APawn* Pawn);

	/** Called in each later tick of the graph while the task runs. */
	UFUNCTION(BlueprintNativeEvent, Category = "Usgraph")
	void Tick(AAIController* Controller, APawn* Pawn, float DeltaSeconds);
	virtual void Tick_Implementation(AAIController* Controller, APawn* Pawn, float DeltaSeconds) {}

	/** The graph has moved on. Pawn is none if it was destroyed. The object's latent actions and timers are cancelled. */
	UFUNCTION(BlueprintNativeEvent, Category = "Usgraph")
	void Abort(AAIController* Controller, APawn* Pawn);
	virtual void Abort_Implementation(AAIController* Controller, APawn* Pawn) {}

	/** Ends the task. It does nothing once the task has finished or was aborted. */
	UFUNCTION(BlueprintCallable, Category = "Usgraph")
	void FinishExecute(bool bSuccess);

	/** The argument for the parameter of this name, as of the latest Execute or Tick. A wrong name or type is logged. */
	UFUNCTION(BlueprintPure, Category = "Usgraph|Arguments")
	float GetFloatArgument(const FString& Parameter) const;

	/** The argument for an int parameter. */
	UFUNCTION(BlueprintPure, Category = "Usgraph|Arguments")
	int32 GetIntArgument(const FString& Parameter) const;

	/** The argument for a bool parameter. */
	UFUNCTION(BlueprintPure, Category = "Usgraph|Arguments")
	bool GetBoolArgument(const FString& Parameter) const;

	/** The argument for a vec3 parameter. */
	UFUNCTION(BlueprintPure, Category = "Usgraph|Arguments")
	FVector GetVectorArgument(const FString& Parameter) const;

	/** The argument for an entity parameter. */
	UFUNCTION(BlueprintPure, Category = "Usgraph|Arguments")
	UObject* GetObjectArgument(const FString& Parameter) const;

	/** The argument for a rotator parameter. */
	UFUNCTION(BlueprintPure, Category = "Usgraph|Arguments")
	FRotator GetRotatorArgument(const FString& Parameter) const;

	/** The argument for a name parameter. */
	UFUNCTION(BlueprintPure, Category = "Usgraph|Arguments")
	FName GetNameArgument(const FString& Parameter) const;

	/** The argument for a name(String) parameter. */
	UFUNCTION(BlueprintPure, Category = "Usgraph|Arguments")
	FString GetStringArgument(const FString& Parameter) const;

	/** The argument for a name(GameplayTag) parameter. */
	UFUNCTION(BlueprintPure, Category = "Usgraph|Arguments")
	FGameplayTag GetTagArgument(const FString& Parameter) const;

	/** The argument for a class parameter. */
	UFUNCTION(BlueprintPure, Category = "Usgraph|Arguments")
	UClass* GetClassArgument(const FString& Parameter) const;

	/** The variant's place in its enum, counted from 0. */
	UFUNCTION(BlueprintPure, Category = "Usgraph|Arguments")
	uint8 GetEnumArgument(const FString& Parameter) const;

	virtual UWorld* GetWorld() const override;

private:
	friend class UsgraphDetail::FRunner;
	friend struct UsgraphDetail::FGoal;
	friend class UUsgraphTask_RunEQSQuery;

	UsgraphDetail::FValue FindArgument(const FString& Parameter, UsgraphDetail::FValue::EType Type) const;

	UPROPERTY(Transient)
	FUsgraphRun UsgraphRun;

	TArray<UsgraphDetail::FArgument> UsgraphArguments;
};
