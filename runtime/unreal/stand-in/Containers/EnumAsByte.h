// Stand-in: TEnumAsByte.
#pragma once

template <class EnumType>
class TEnumAsByte
{
public:
	TEnumAsByte(EnumType InValue) : Value(InValue) {}
	operator EnumType() const { return Value; }

private:
	EnumType Value;
};
