// Stand-in: Cast, which needs both classes in full and keeps const.
#pragma once

#include "UObject/Object.h"

template <class To, class From>
auto Cast(From* Object)
{
	using ResultType = std::conditional_t<std::is_const_v<From>, const To, To>;
	const bool bIs = Object && Object->GetClass()->IsChildOf(To::StaticClass());
	return bIs ? static_cast<ResultType*>(const_cast<UObject*>(static_cast<const UObject*>(Object))) : nullptr;
}
