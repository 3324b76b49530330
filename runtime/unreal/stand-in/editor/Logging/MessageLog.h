// Stand-in: the Message Log's latest page, a line each after its severity's letter.
#pragma once

#include "CoreMinimal.h"

namespace EMessageSeverity { enum Type : int { Error = 'E', Warning = 'W', Info = 'I' }; }

struct FMessageLog
{
	FMessageLog(const FName& InLogName) {}

	FMessageLog& NewPage(const FText& InLabel) { return StandInPage.clear(), *this; }
	void Message(EMessageSeverity::Type InSeverity, const FText& InMessage) { StandInPage.push_back(static_cast<char>(InSeverity) + (' ' + InMessage.StandInText)); }
	void Notify(const FText& InMessage, EMessageSeverity::Type InSeverityFilter, bool bForce) { ++StandInNotices; }

	static inline std::vector<std::string> StandInPage;
	static inline int32 StandInNotices = 0;
};
