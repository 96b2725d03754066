"""Hindi."""

import re

from hareg.languages.base import words
from hareg.languages.indic import Indic

# The nukta is often left out, and the anusvara written for the candrabindu.
_OPTIONAL = str.maketrans(
    {"\u093c": None, "\u200c": None, "\u200d": None, "ँ": "ं", "ऩ": "न", "ऱ": "र", "ऴ": "ळ"}
)
# A nasal before a stop of its own class may be written as an anusvara: हिन्दी, हिंदी.
_CLASS_NASAL = re.compile("ङ्(?=[कखगघ])|ञ्(?=[चछजझ])|ण्(?=[टठडढ])|न्(?=[तथदधटडचजस])|म्(?=[पफबभ])")
_COLON_FOR_VISARGA = re.compile("(?<=[ऀ-ॿ]):")


def _endings(text: str) -> tuple[str, ...]:
    return tuple(text.split())


class Hindi(Indic):
    # The vibhakti, which follow a noun and tell much about its sense.
    case_markers = words("ने को से का के की में पर तक लिए लिये द्वारा हेतु")
    stop_words = case_markers | words(
        """
        मैं मुझ मुझे मैंने मेरा मेरी मेरे हम हमें हमने हमारा हमारी हमारे तू तुझे तेरा तेरी तेरे
        तुम तुम्हें तुमने तुम्हारा तुम्हारी तुम्हारे आप आपको आपने आपका आपकी आपके अपना अपनी अपने
        यह ये वह वे वो इस इसे इसने इसका इसकी इसके इसको इसमें इससे इसी इन इन्हें इन्होंने इनका इनकी
        इनके इनमें उस उसे उसने उसका उसकी उसके उसको उसमें उससे उसी उन उन्हें उन्होंने उनका उनकी उनके
        उनको उनमें उनसे जो जिस जिसे जिसने जिसका जिसकी जिसके जिसमें जिससे जिन जिन्हें कोई किसी कुछ
        कौन क्या किस क्यों कब कहां कैसे यहां वहां जहां अब तब जब ऐसा ऐसी ऐसे जैसा जैसी जैसे
        और या एवं तथा व अथवा लेकिन परंतु किंतु मगर बल्कि कि क्योंकि इसलिए अगर यदि तो भी ही न नहीं
        है हैं हूं हो था थी थे थीं होगा होगी होंगे रहा रही रहे सकता सकती सकते वाला वाली वाले एक
        """
    )
    abbreviations = words("डॉ डा प्रो पं श्री सं रु कि.मी ई")
    endings = (
        ("na", _endings("े"), ("ा",)),
        ("na", _endings("ए"), ("या", "आ")),
        ("a", _endings("ई"), ("या",)),
        ("a", _endings("ी"), ("ा",)),
        ("na", _endings("ों ो"), ("", "ा")),
        ("n", _endings("ें एं यें"), ("",)),
        ("na", _endings("ियां ियों"), ("ी", "ि", "िया")),
        ("n", _endings("इयां इयों"), ("ई",)),
        ("n", _endings("ओं"), ("",)),
        ("n", _endings("ुओं ुएं"), ("ू",)),
        ("v", ("", *_endings("ता ती ते तीं ने नी कर के ा ी े ीं ो ें ूं िए िये")), ("ना",)),
        ("v", _endings("या यी ये ई ईं ए एं ओ ऊं इए इये"), ("ना",)),
        ("v", _endings("ेगा ेगी ेंगे ेंगी ोगे ोगी ूंगा ूंगी एगा एगी एंगे एंगी ओगे ओगी ऊंगा ऊंगी"), ("ना",)),
    )
    irregular = (
        ("करना", words("किया किए किये की कीं कीजिए")),
        ("जाना", words("गया गए गये गई गयी गईं")),
        ("होना", words("हुआ हुए हुई हुईं होगा होगी होंगे")),
        ("देना", words("दिया दिए दिये दी दीं दो दें दूं देगा देगी देंगे दूंगा दीजिए")),
        ("लेना", words("लिया लिए लिये ली लीं लो लें लूं लेगा लेगी लेंगे लूंगा लीजिए")),
        ("पीना", words("पिया पिए पियो पीजिए")),
    )

    def unify(self, key: str) -> str:
        return _CLASS_NASAL.sub("ं", _COLON_FOR_VISARGA.sub("ः", key.translate(_OPTIONAL)))


LANGUAGE = Hindi("hi")
