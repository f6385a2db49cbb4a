"""Faiths, nations and ethnic groups, which no headline may praise, blame or pity."""

import re

from analytics.narratives.vocabulary import listed

# Plurals are added by rule.
_PEOPLES = listed("""
    muslim moslem islam islamic islamist sunni shia shiite jew jewish judaism zionist christian
    christianity catholic catholicism protestant evangelical mormon orthodox copt hindu hinduism
    sikh buddhist buddhism atheist yazidi bahai jain quaker amish pagan infidel
    black white brown asian african arab latino latina latinx hispanic caucasian european westerner
    aboriginal aborigine indigenous native maori inuit roma gypsy gypsies kurd kurdish uyghur uighur
    rohingya tibetan tamil tutsi hutu pashtun slav berber bedouin chechen tatar dalit persian
    catalan basque scot scottish welsh english british brit briton irish french frenchmen dutch
    swiss dane danish swede swedish finn finnish pole polish czech slovak greek turk turkish
    spaniard spanish portuguese german italian belgian norwegian hungarian ukrainian serb croat
    chinese japanese vietnamese taiwanese burmese lebanese sudanese congolese thai filipino afghan
    saudi somali mexican canadian peruvian argentine palestinian egyptian aussie yank kiwi
    immigrant migrant refugee foreigner
""")
_COUNTRIES = listed("""
    afghanistan albania algeria andorra angola antigua argentina armenia australia austria
    azerbaijan bahamas bahrain bangladesh barbados belarus belgium belize benin bhutan bolivia
    bosnia botswana brazil brunei bulgaria burkinafaso burundi cambodia cameroon canada capeverde
    chad chile china colombia comoros congo costarica croatia cuba cyprus czechia czechrepublic
    denmark djibouti dominica dominicanrepublic ecuador egypt salvador eritrea estonia eswatini
    ethiopia fiji finland france gabon gambia georgia germany ghana greece grenada guatemala guinea
    guyana haiti honduras hungary iceland india indonesia iran iraq ireland israel italy ivorycoast
    jamaica japan jordan kazakhstan kenya kiribati korea kosovo kuwait kyrgyzstan laos latvia
    lebanon lesotho liberia libya liechtenstein lithuania luxembourg macedonia madagascar malawi
    malaysia maldives mali malta mauritania mauritius mexico moldova monaco mongolia montenegro
    morocco mozambique myanmar burma namibia nauru nepal netherlands holland zealand nicaragua niger
    nigeria norway oman pakistan palau palestine gaza panama paraguay peru philippines poland
    portugal puertorico qatar romania russia rwanda samoa arabia senegal serbia seychelles
    sierraleone singapore slovakia slovenia somalia africa spain srilanka sudan suriname sweden
    switzerland syria taiwan tajikistan tanzania thailand tibet timor togo tonga trinidad tunisia
    turkey turkmenistan tuvalu uganda ukraine emirates uae uruguay uzbekistan vanuatu venezuela
    vietnam yemen zambia zimbabwe america us usa unitedstates uk unitedkingdom britain england
    scotland wales catalonia kurdistan europe asia west
""")
# "Iranians", "Israelis", "Nepalese".
_ENDINGS = ("", "s", "n", "ns", "ian", "ians", "an", "ans", "i", "is", "ese", "er", "ers")
_ALL = frozenset(
    {people + ending for people in _PEOPLES for ending in ("", "s")}
    | {country + ending for country in _COUNTRIES for ending in _ENDINGS}
    | {country[:-1] + ending for country in _COUNTRIES for ending in ("an", "ans")}
) - {"user", "users", "usi", "usis"}
_COLLECTIVES = listed("people peoples community communities world nation men women folks faith")


def is_a_people(name: str) -> bool:
    """As "Muslims", "North Korea" and "black people" are, and "Michael Brown" is not."""
    words = re.findall(r"[^\W\d_]+", name.lower().replace(".", ""))
    while len(words) > 1 and words[-1] in _COLLECTIVES:
        words.pop()
    if not words or "".join(words) in _ALL:
        return bool(words)
    return words[-1] in _ALL and words[-1] not in ("black", "white", "brown", "jordan", "west")
