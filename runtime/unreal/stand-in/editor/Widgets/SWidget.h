// Stand-in: a widget, which is its own arguments here.
#pragma once

#include "CoreMinimal.h"

struct SWidget {};

namespace StandIn
{
template <class T>
struct TWidgetArguments
{
	TWidgetArguments& InitialURL(FString Address) { return Widget->LoadURL(Address), *this; }
	TWidgetArguments& ShowControls(bool) { return *this; }
	TWidgetArguments& ShowAddressBar(bool) { return *this; }
	TWidgetArguments& TabRole(int) { return *this; }
	template <class ChildType>
	TSharedRef<T> operator[](const TSharedRef<ChildType>& Child) { return Widget->StandInContent = Child.StandInObject, Widget; }
	operator TSharedRef<T>() const { return Widget; }

	TSharedRef<T> Widget = MakeShareable(new T());
};
} // namespace StandIn

#define SNew(Type) StandIn::TWidgetArguments<Type>()
