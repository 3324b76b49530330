// Stand-in: modules. Each gets a function that makes it, for tests.
#pragma once

#include "CoreMinimal.h"

class IModuleInterface
{
public:
	virtual ~IModuleInterface() = default;
	virtual void StartupModule() {}
	virtual void ShutdownModule() {}
};

struct FModuleManager
{
	template <class T>
	static T& LoadModuleChecked(FName ModuleName) { static T Only; return Only; }
	template <class T>
	static T* GetModulePtr(FName ModuleName) { return &LoadModuleChecked<T>(ModuleName); }
};

class FDefaultModuleImpl : public IModuleInterface {};
class FDefaultGameModuleImpl : public FDefaultModuleImpl {};

#define IMPLEMENT_MODULE(Class, Name) std::unique_ptr<IModuleInterface> StandInMake##Name() { return std::make_unique<Class>(); }
#define IMPLEMENT_PRIMARY_GAME_MODULE(Class, Name, GameName) IMPLEMENT_MODULE(Class, Name)
