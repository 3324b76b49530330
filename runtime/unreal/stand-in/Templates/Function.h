// Stand-in: TFunction and TFunctionRef.
#pragma once

#include "HAL/Platform.h"

template <class Signature>
using TFunction = std::function<Signature>;

template <class Signature>
class TFunctionRef;

template <class ResultType, class... ParamTypes>
class TFunctionRef<ResultType(ParamTypes...)>
{
public:
	template <class CallableType>
	TFunctionRef(const CallableType& Callable)
		: Target(&Callable)
		, Call([](const void* To, ParamTypes... Params) -> ResultType { return (*static_cast<const CallableType*>(To))(Params...); })
	{
	}

	ResultType operator()(ParamTypes... Params) const { return Call(Target, Params...); }

private:
	const void* Target;
	ResultType (*Call)(const void*, ParamTypes...);
};
