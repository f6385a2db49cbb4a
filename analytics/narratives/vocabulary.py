"""The word lists behind the rules. Verbs are in their base form."""


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _standing_for(**words: str) -> dict[str, str]:
    return {word: meaning for meaning, listed in words.items() for word in listed.split()}


# Only a person has one of these, whereas "General" and "King" also begin other names.
PERSONAL_TITLES = listed("""
    mr mr. mrs mrs. ms ms. dr dr. prof prof. professor president president-elect pres. minister
    chancellor senator sen. rep. congressman congresswoman governor gov. mayor councillor
    councilor cllr cllr. secretary ambassador amb. judge gen. col. capt. lt. sgt. sergeant
    chairman chairwoman commissioner pope rev. reverend rabbi imam a.g. director sir dame lady
""")
TITLES = PERSONAL_TITLES | listed("""
    miss lord deputy vice vp prime pm sen representative speaker leader sec. justice
    attorney general admiral colonel captain officer sheriff chief chair coach bishop
    father king queen prince princess former first
""")
NAME_JOINERS = listed("of the and for & on in de la al van von")
# A name of several words that ends in one of these is of that kind.
LAST_WORDS = {
    "organisation": listed("""
        inc inc. corp corp. ltd ltd. co. company group council party department ministry agency
        committee commission association union university college school bank news times post
        motors airlines buses homes club united fc foundation institute administration police
        water
    """),
    "place": listed("""
        street road lane avenue square bridge river lake valley meadow island islands county
        city town bay beach airport station harbor harbour way close terrace drive vale heath
    """),
}
NICKNAMES = _standing_for(
    andrew="andy", anthony="tony", benjamin="ben", bernard="bernie", charles="chuck",
    christopher="chris", daniel="dan", david="dave", edward="ed", elizabeth="beth liz",
    james="jim", jennifer="jen", joseph="joe", katherine="kate", margaret="maggie",
    matthew="matt", michael="mike", nicholas="nick", peter="pete", richard="dick rick",
    robert="bob rob", steven="steve", susan="sue", thomas="tom", timothy="tim", william="bill",
)  # fmt: skip
NEVER_NAMES = listed("""
    rt lol lmao omg wtf ok okay imo tbh smh btw pm am tv covid covid-19 monday tuesday wednesday
    thursday friday saturday sunday january february march april may june july august september
    october november december christmas easter i im ive ill weve youre theyre theyve thats ty thx
    thank thanks applause laughter crosstalk inaudible congratulations congrats hi hey hello dear
    wow yes yeah nope make making again crooked corrupt dishonest failing lyin
""")

# People and bodies that a story knows by what they do. Plurals are added by rule.
ROLES = listed("""
    activist administration agency ambassador army author authority
    billionaire boss builder cabinet campaigner candidate captain chancellor child
    citizen clerk coach commissioner committee commuter company contractor cop
    corporation council councillor councilor court crew criminal customer cyclist defender
    developer dictator doctor driver editor elite employee employer engineer expert family fan
    farmer firefighter goalkeeper government governor immigrant inspector investor journalist
    judge keeper king landlord lawyer leader lobbyist manager mayor migrant military
    minister moderator neighbor neighbour nurse officer official opposition organiser organizer
    owner parent parliament passenger patient pensioner pilot player politician pope
    president press priest professor prosecutor protester protestor pupil queen rebel referee
    refugee regime regulator reporter rescuer resident scientist senator senior sheriff
    shopkeeper soldier staff striker student supporter taxpayer teacher tenant terrorist tourist
    trader troop union veteran victim volunteer voter whistleblower worker
""")
COLLECTIVE_ROLES = listed("children media police women")

NEGATED_HELPERS = listed("""
    cannot dont doesnt didnt cant wont isnt arent wasnt werent hasnt havent hadnt couldnt wouldnt
    shouldnt aint
""")
NEGATIONS = NEGATED_HELPERS | listed("not n't never neither nor hardly scarcely")
NO_ONE = listed("no neither none nobody nothing no-one noone")
DOUBTS = listed("no nobody if whether unless")
DECLINING_VERBS = listed("fail refuse decline forget neglect")
FORMS_OF_BE = listed("be am is are was were been being 'm 're isnt arent wasnt werent")
REPORTING_VERBS = listed("say says said added adds asked asks wrote writes explained explains")
FORMS_OF_GET = listed("get gets got gotten getting")
FORMS_OF_HAVE = listed("have has had having 've 'd ive hasnt havent hadnt")
QUANTITIES = listed("""
    one two three some many most all both each any none much several few lot lots number dozens
    hundreds thousands millions billions half majority couple percent % rest kind sort
""")

FIRST_PERSON = listed("i me we us myself im")
SECOND_PERSON = listed("you your u ur youre")
THIRD_PERSON = listed("he she they him her them his their")
PRONOUNS = FIRST_PERSON | SECOND_PERSON | THIRD_PERSON | listed("it this that these those there")
CONTRASTS = listed("but yet while whilst whereas although though however meanwhile ;")

# The subject feels, as in "she fears him".
FEELING_VERBS = _standing_for(
    anger="hate resent blame condemn",
    disgust="despise loathe detest",
    fear="fear dread distrust",
    joy="love adore admire appreciate applaud praise thank congratulate enjoy",
    sadness="mourn pity",
)
# The object feels, as in "he frightens her".
STIRRING_VERBS = _standing_for(
    anger="anger enrage infuriate annoy irritate outrage frustrate offend",
    disgust="disgust sicken appal appall",
    fear="scare frighten terrify worry alarm horrify",
    joy="delight thrill impress amuse",
    sadness="sadden disappoint",
    surprise="surprise shock amaze astonish stun",
)
# Said of whoever feels it, as in "she is furious at him".
FELT_ADJECTIVES = _standing_for(
    anger="angry furious livid mad outraged enraged annoyed irritated frustrated fuming pissed",
    disgust="disgusted sickened appalled revolted ashamed",
    fear="afraid scared frightened terrified petrified worried anxious nervous fearful alarmed",
    joy="happy glad delighted thrilled pleased proud grateful thankful excited impressed relieved",
    sadness="sad heartbroken gutted disappointed saddened unhappy upset",
    surprise="surprised shocked amazed astonished stunned",
)
AIMING_PREPOSITIONS = listed("at with about of by for to over toward towards in")

HELPING_VERBS = listed("""
    help save rescue protect defend heal cure feed shelter donate volunteer fix repair
    rebuild restore free champion comfort aid assist
""")
HARMING_VERBS = listed("""
    attack kill murder shoot stab bomb invade hurt harm injure wound abuse assault torture
    threaten bully harass cheat rob steal betray deceive mislead exploit oppress persecute
    destroy ruin wreck damage devastate poison pollute bulldoze evict abandon neglect ignore
    endanger smear insult silence kidnap strand scam rig
""")
WRONGDOING_VERBS = listed("lie collude bribe conspire fail")
PRAISE = listed("""
    hero heroes heroic brave courageous wonderful brilliant amazing fantastic terrific excellent
    great outstanding incredible tremendous superb lovely kind generous honest legend inspiring
    best lucky proud talented tireless selfless
""")
ABUSE = listed("""
    corrupt crooked dishonest liar liars fraud fraudulent disgrace disgraceful shameful evil cruel
    greedy incompetent useless pathetic racist traitor traitors crook crooks coward cowards idiot
    idiots hypocrite hypocrites phony failing worst reckless
""")
SUFFERING_VERBS = listed("suffer die starve drown flee struggle")

CALLING_VERBS = listed("""
    sign join vote register call ring phone email write contact tell ask demand urge share spread
    retweet donate give support help volunteer boycott protest march strike rally resist fight
    oppose reject stop end ban save protect defend stand speak act come attend bring report avoid
    stay evacuate boil wear buy pass repeal build fix impeach resign object pray subscribe apply
""")
POLITE_OPENINGS = listed("please pls plz so now and just everyone then do n't dont never")
CALLED_ON = listed("we you everyone everybody all")
# "Let's see" and "you should know" ask for nothing.
IDLE_VERBS = listed("be have see say know hope think feel face admit hear wonder understand note")

# After one of these, a sentence no longer says what is so. All are as written, not base forms.
ABLE_OR_WILLING = listed("can ca cannot cant could couldnt will wo wont 'll")
MODALS = ABLE_OR_WILLING | listed("""
    may might must shall should shouldnt would wouldnt 'd ought gonna gotta wanna youll theyll
    youd theyd wed id ill let lets
""")
CONDITIONS = listed("if unless whether suppose supposing assuming imagine whenever")
HEDGES = listed("""
    maybe perhaps probably possibly likely unlikely hopefully apparently allegedly reportedly
    supposedly presumably unconfirmed according rumor rumors rumour rumours
""")
# Nouns that bring in another's claim, or a mere thought: "the idea that ...", "Police source: ...".
CLAIMS = listed("""
    idea notion claim claims report reports theory myth lie lies belief suggestion argument
    allegation allegations possibility chance hope fear fears question evidence proof sign signs
    source sources official officials witness witnesses statement plan goal vision sure
""")
QUESTION_WORDS = listed("why how what who whom where which wtf")
# Base forms. What follows is the author's claim only where the author is the subject.
THINKING_VERBS = listed("think believe say know feel mean agree tell argue realize realise")
DISTANCING_VERBS = THINKING_VERBS | listed("""
    claim report allege suggest state insist accuse deny doubt hear ask wonder hope wish want need
    pray expect assume guess bet pretend seem appear sound fear suspect promise propose demand
    urge ensure try plan warn write tweet shout predict worry speculate indicate imply confirm order
    convince admit
""")
# "Managed to win" says that she won; "wanted to win" does not.
ACHIEVING_VERBS = listed("manage continue begin start")
# These say little with only the head of their object: "take place", "make it worse".
LIGHT_VERBS = listed("make take get put let keep go come do turn look call bring set")
GIVING_VERBS = listed("give tell show send offer bring teach owe pay cost hand")
RUN_TOGETHER = listed("im ive id ill hes shes weve youve youre theyre theyve thats theres whats")
CAUSING_VERBS = listed("lead allow force cause help ask tell want need expect urge enable require")
NO_OBJECTS = listed("""
    time times day days week weeks month months year years hour hours minute minutes today tonight
    yesterday tomorrow morning night way lot bit % about one sure able what which who whom
""")
