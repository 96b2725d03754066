"""Amharic function words, folded. Words that are also nouns or full verbs are left out."""

from hareg.languages.base import words

_PRONOUNS = words(
    """
    እኔ አንተ አንቺ እሱ እርሱ እሷ እርሷ እኛ እናንተ እነሱ እነርሱ እርስዎ እሳቸው እርሳቸው
    ይህ ይሄ ይህች ይቺ ያቺ እነዚህ እነዚያ እነዛ እዚህ እዚያ እዛ
    ማን ምን የት መቼ የትኛው ማንኛውም ሁሉ ሌላ ሌሎች ሌላው ሌሎቹ እያንዳንዱ እያንዳንዳቸው አንዳንድ
    """
)
_PREPOSITIONS = ("", "የ", "በ", "ለ", "ከ", "ስለ", "እንደ", "ወደ", "እስከ", "ያለ")
_OTHERS = words(
    """
    ያ ያን ያንን ይህንን ይህንኑ ይሄንን ይሀው ይህው ምንድን ምንድነው እንዴት ስንት እንዲህ እንዲያ እንዲሁ እንዲሁም
    ነው ናት ነች ናቸው ነኝ ነህ ነሽ ነን ናችሁ ነዎት ነውና አይደለም አይደሉም አይደለችም አይደለሁም አይደለንም አይደል
    ነበር ነበሩ ነበረ ነበረች ነበርኩ ነበርን አልነበረም የነበረ የነበረው የነበረውን የነበሩ የነበሩት የነበሩትን
    የነበረች የነበረችው በነበረው እንደነበር እንደነበሩ እንደነበረ ይሄው እነዚሁ በዚሁ ከዚሁ የዚሁ ለዚሁ እዚሁ ይሁንና
    እና ና ወይም ወይስ ወይ ግን ነገርግን እንጂ ስለዚህ ስለሆነም ስለሆነ ምክንያቱም ሆኖም ቢሆንም ሲሆን ደግሞ ደሞ
    ብቻ እንኳ እንኳን እኮ ማለትም ወዘተ ዘንድ አዎ አዎን
    የ በ ለ ከ ስለ እንደ ወደ እስከ ያለ እየ ጋር ላይ ውስጥ በላይ በታች በፊት በኋላ መካከል በኩል ድረስ ወዲህ ወዲያ
    የለም የሉም የላቸውም የለውም የለበትም ይልቅ ጭምር በስተቀር እነ
    እርስ በርስ በፊትም ላይም ውስጥም ጋርም በኋላም ያህል አቶ ወ/ሮ ወ/ሪት ዶ/ር አ.ም አ/ም
    """
)

STOP_WORDS = _OTHERS | {
    form + suffix
    for pronoun in _PRONOUNS
    for preposition in _PREPOSITIONS
    # A preposition may swallow a pronoun's opening እ: በዚህ.
    for form in (preposition + pronoun, preposition + pronoun.removeprefix("እ"))
    for suffix in ("", "ም", "ን", "ንም")
    if preposition or form == pronoun
} - words("በዛ በዛም ለዛ")

# Common words that look like forms of others. A lexicon that lacks one must not offer the other.
WHOLE_WORDS = words(
    """
    አለም ሰላም ዘመን ዛሬ አላማ ሰሜን ወጣት ረዳት ሰባት ጥራት ሙላት እልባት ይግባኝ ቆይታ እይታ እገዛ ተሳትፎ ተፈጥሮ
    አስተዳደር በሬ ከፍታ ጭራሽ አክብሮት ጥብቅና ቀጣና አያያዝ አስር
    """
)
