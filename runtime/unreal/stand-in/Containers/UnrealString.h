// Stand-in: FString, whose == ignores case and whose Printf takes no class.
#pragma once

#include "Containers/Array.h"

namespace StandIn
{
inline std::string Narrow(const TCHAR* Text)
{
	std::string Bytes;
	for (; *Text; ++Text)
	{
		char32_t Code = *Text;
		if (Code >> 10 == 0x36 && Text[1]) Code = 0x10000 + ((Code & 0x3FF) << 10 | (*++Text & 0x3FFu));
		int32 More = (Code >= 0x80) + (Code >= 0x800) + (Code >= 0x10000);
		Bytes += static_cast<char>((More ? 0xFF80u >> More : 0) | Code >> 6 * More);
		while (More-- > 0) Bytes += static_cast<char>(0x80 | (Code >> 6 * More & 0x3F));
	}
	return Bytes;
}

inline std::u16string Widen(const std::string& Bytes) { return std::u16string(Bytes.begin(), Bytes.end()); }

inline bool SameButForCase(const TCHAR* A, const TCHAR* B)
{
	const auto Lower = [](TCHAR C) { return C >= u'A' && C <= u'Z' ? C + 32 : C + 0; };
	while (*A && Lower(*A) == Lower(*B)) { ++A; ++B; }
	return *A == *B;
}

inline void Format(std::u16string& Out, const TCHAR* Pattern)
{
	check(Narrow(Pattern).find('%') == std::string::npos);
	Out += Pattern;
}

template <class FirstType, class... RestTypes>
void Format(std::u16string& Out, const TCHAR* Pattern, FirstType First, RestTypes... Rest)
{
	for (; *Pattern != u'%'; ++Pattern) { check(*Pattern); Out += *Pattern; }
	std::string Spec;
	do Spec += static_cast<char>(*Pattern++); while (!std::strchr("sdufgx", Spec.back()));
	if constexpr (std::is_arithmetic_v<FirstType>)
	{
		check(Spec.back() != 's' && (std::strchr("fg", Spec.back()) != nullptr) == std::is_floating_point_v<FirstType>);
		char Digits[400];
		std::snprintf(Digits, sizeof(Digits), Spec.c_str(), First);
		Out += Widen(Digits);
	}
	else
	{
		static_assert(std::is_same_v<FirstType, const TCHAR*>, "%s takes a const TCHAR*");
		check(Spec == "%s" && First);
		Out += First;
	}
	Format(Out, Pattern, Rest...);
}
} // namespace StandIn

#define UTF8_TO_TCHAR(Bytes) StandIn::Widen(Bytes).c_str()

class FTCHARToUTF8
{
public:
	explicit FTCHARToUTF8(const TCHAR* Text) : Bytes(StandIn::Narrow(Text)) {}
	const char* Get() const { return Bytes.c_str(); }
	int32 Length() const { return static_cast<int32>(Bytes.size()); }

private:
	std::string Bytes;
};

class FString
{
public:
	FString() = default;
	FString(const TCHAR* Text) : Chars(Text) {}

	template <std::size_t Size, class... Types>
	static FString Printf(const TCHAR (&Pattern)[Size], Types... Arguments)
	{
		FString Result;
		StandIn::Format(Result.Chars, Pattern, Arguments...);
		return Result;
	}

	const TCHAR* operator*() const { return Chars.c_str(); }
	FString& operator+=(const FString& More) { Chars += More.Chars; return *this; }
	bool operator==(const FString& Other) const { return StandIn::SameButForCase(**this, *Other); }
	friend FString operator+(FString A, const FString& B) { return A += B; }
	friend FString operator/(const FString& A, const FString& B) { return A.EndsWith(TEXT("/")) ? A + B : A + TEXT("/") + B; }
	TCHAR operator[](int32 Index) const { return Chars.at(static_cast<std::size_t>(Index)); }
	bool IsEmpty() const { return Chars.empty(); }
	int32 Len() const { return static_cast<int32>(Chars.size()); }
	void Reset() { Chars.clear(); }
	void AppendChar(TCHAR Letter) { Chars += Letter; }
	bool Contains(const TCHAR* Part) const { return Chars.find(Part) != Chars.npos; }
	bool StartsWith(const TCHAR* Part) const { return Chars.starts_with(Part); }
	bool EndsWith(const TCHAR* Part) const { return Chars.ends_with(Part); }
	FString RightChop(int32 Count) const { return Chars.substr(static_cast<std::size_t>(Count)).c_str(); }
	FString LeftChop(int32 Count) const { return Chars.substr(0, static_cast<std::size_t>(Len() - Count)).c_str(); }
	int32 ParseIntoArrayLines(TArray<FString>& OutArray) const { return Replace(TEXT("\r"), TEXT("\n")).ParseIntoArray(OutArray, TEXT("\n")); }

	FString Replace(const TCHAR* From, const TCHAR* To) const
	{
		const std::size_t At = Chars.find(From);
		return At == Chars.npos ? *this : FString(Chars.substr(0, At).c_str()) + To + RightChop(static_cast<int32>(At) + FString(From).Len()).Replace(From, To);
	}

	int32 ParseIntoArray(TArray<FString>& OutArray, const TCHAR* Delimiter) const
	{
		OutArray.Reset();
		for (std::size_t Start = 0, End = 0; End != Chars.npos; Start = End + 1)
		{
			End = Chars.find(Delimiter, Start);
			if (Start < Chars.size() && End != Start) OutArray.Add(Chars.substr(Start, End - Start).c_str());
		}
		return OutArray.Num();
	}

private:
	std::u16string Chars;
};

struct FCString
{
	static int32 Strcmp(const TCHAR* A, const TCHAR* B) { return std::u16string(A).compare(B); }
};

struct FChar
{
	static bool IsUpper(TCHAR C) { return C >= u'A' && C <= u'Z'; }
	static bool IsLower(TCHAR C) { return C >= u'a' && C <= u'z'; }
	static bool IsAlpha(TCHAR C) { return IsUpper(C) || IsLower(C); }
	static bool IsAlnum(TCHAR C) { return IsAlpha(C) || (C >= u'0' && C <= u'9'); }
	static TCHAR ToLower(TCHAR C) { return IsUpper(C) ? static_cast<TCHAR>(C + 32) : C; }
};
