// Stand-in: UFactory.
#pragma once

#include "Templates/SubclassOf.h"

class FFeedbackContext;

class UFactory : public UObject
{
	STANDIN_CLASS(UFactory, UObject, CLASS_Abstract)

public:
	virtual UObject* FactoryCreateNew(UClass* InClass, UObject* InParent, FName InName, EObjectFlags Flags, UObject* Context, FFeedbackContext* Warn) { return nullptr; }

	TSubclassOf<UObject> SupportedClass;
	bool bEditAfterNew = false;

protected:
	bool bCreateNew = false;
};
