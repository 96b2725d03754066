"""English function words and abbreviations, folded."""

from hareg.languages.base import words

# WordNet lists some of these as abbreviations (IT, WHO, OR), which they are only in capitals.
NEVER_CONTENT = words("a an the i me he him his she her it its we us they them who of at and or")
STOP_WORDS = words(
    """
    a an the this that these those some any each every either neither no another such both all
    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his
    himself she her hers herself it its itself they them their theirs themselves one oneself
    someone somebody something anyone anybody anything everyone everybody everything
    who whom whose which what whoever whatever whichever when where why how there here then
    about above across after against along among around as at before behind below beneath beside
    between beyond by despite down during except for from in inside into of off on onto out over
    per since than through throughout to toward towards under until up upon via with within without
    and but or nor so yet if because although though unless whereas whether while however
    am is are was were be been being have has had having do does did can could may might must
    shall should will would ought not also very too only just more most other
    's 're 've 'll 'd 'm n't ca wo etc e.g. i.e.
    """
)
# A name always follows these, so their full stop never ends a sentence.
TITLES = words("mr mrs ms messrs dr prof sen gov lt col sgt capt mt vs cf")
# None of these is also a common word.
ABBREVIATIONS = words(
    """
    jan feb apr aug sep sept oct nov dec jr sr st ave blvd rd inc ltd corp co bros dept univ etc al
    approx vol pp ft lb lbs oz calif fla conn colo tex mich minn ga va ph.d rep rev gen
    """
)
CONTRACTED = {"n't": "not", "'s": "be", "'re": "be", "'m": "be", "'ve": "have", "'d": "have"}
PREFIXES = words("re co de ex un non pre pro bi tri sub mid anti semi multi inter e")
