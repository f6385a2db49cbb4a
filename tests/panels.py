"""Which panels must draw on which of the tests' datasets, so that refusing all cannot pass."""

DATASETS = {
    "markup": "m",
    "focus": "f",
    "empty focus": "e",
    "undirected": "u",
    "tiny": "t",
    "one self-tie": "s",
    "no ties": "n",
    "text only": "x",
    "planted": "p",
}
_UNLISTED = "mfp"
_ON_EVERY_PAGE = {"left_out": ""}  # it speaks only of an account that is not there

# Under each page: the letters of the datasets, and the panels that must draw on them. A dot allows
# a sentence or nothing, where the data cannot support the panel or it waits for a click or a file.
_TABLE = """
/amplification
    mfeutsnxp  most_amplified extent difference amplified_method trees_method
    mfeu....p  carried carriers_method together coordination_method
    .........  leaders leaders_over_time leaders_by_camp concentration every_leader tree_kind
    .........  tree_colour tree shapes every_tree compared_kind means tails comparison_method
    .........  hop_skippers simmelian_ties group_choice group_timeline group_network evidence
    .........  every_group beside_chance every_pair
/beliefs
    mfeutsnxp  sensors_headline clouds sensor_list least_squares mds errors sensors_method
    mfeutsnxp  sides_headline editor suspects_headline stepper messages working against_exact cost
    mfeutsnxp  factors question paths suspects_method
    mfeutsn.p  sides_picture
    mf..ts..p  marker
    mfeu....p  latent_headline latent_map link_scores latent_positions latent_method check_next
    mfeu....p  calibration inferred_labels sides_method
    .........  sides_spotlight couplings model_headline model_against_exact settling model_marginals
    .........  model_method
/bots
    mfeutsn.p  headline list_choice suspects spread method
    mf.utsn.p  suspect
    mfeu....p  signals
    mf.u....p  suspect_points
    .........  validation
/briefing
    mfeutsnxp  headline
    mf.u...xp  stories
    mf.ut...p  unsaid
    mfeu....p  closure
    m..u...xp  feelings
    mf.u....p  camps followed suspects
    ........p  cast
    .........  peak bridges contrast concentration brokers reposted_posts reposted_accounts
    .........  reply_trees acting_together
/camps
    mfeut...p  headline picture showing method
    mfeu....p  colouring sides matrix scores heard
/communities
    mfeutsn.p  likeness use_left use_right left right drawn pair_methods winner across cut_headline
    mfeutsn.p  cut_methods use_embedding headline profile_methods
    mfeut...p  flows verdict modularity coverage communities stability seconds agreement scores
    mfeut...p  comparison_methods use_cut tree curve cards closedness every_community busy_accounts
    mfeu....p  nmi ari map_headline balance_slider account_map why_balance why_count map_methods
    mfeu....p  make_up activity_choice busy_communities
    .fe.....p  members
    .........  closeness chosen_card
/compare
    mfeutsnxp  choice
    mf.u....p  headline largest structure accounts words topics emotions every_difference method
    mf.u....p  sentiment
/data
    mfeutsnxp  import_step skipped_rows saving stored demos
    .........  preview
/emotions
    mfeutsnxp  verdict baselines confusion by_label every_language
    mf.u...xp  headline emotion_choice by_group strongest method languages
    mf.u....p  over_time
    .........  download authors outcome keeping training_method encoder_offer
/narratives
    mfeu...xp  character_choice leading_character strongest_feeling leading_relation story_finding
    mfeu...xp  story_table method
    mf.u...xp  story_cast story_sayings
    mf.u....p  story_arc
    ........p  characters_over_time character_map character_table community_choice aimed_emotions
    ........p  two_communities ascribed_feelings feeling_clauses relation_graph relation_table
    ........p  relation_sentences
    .........  character_card story_evidence
/network
    mfeutsn.p  headline picture showing ranking method filters more_settings
    mf..ts..p  card_head
    mfeu....p  beside_chance score_against_degree against_chance
    m...ts..p  card_centrality card_details
    mfeut...p  flows_headline community_picture flows_method
    mfeu....p  flow_list time_headline window_player measures_over_time community_history
    mfeu....p  time_method
    .........  spotlight
/overview
    mfeutsnxp  headline
    mf.utsnxp  method
    mf.utsn.p  accounts
    mf.u...xp  posts
    mf.u....p  over_time tie_types by_category degree_ecdf leading_hashtags
    mf......p  reciprocity_ecdf
    ........p  hashtags_together
    .........  language_mix
/reciprocity
    mfeutsnxp  typed_profiles verdict
    mfeu.snxp  model_answers what_if curve_choice steps
    mfe.t...p  group_controls group_finding group_estimates by_size predictive scaled group_method
    mfeu....p  chosen_a chosen_b
    mfe.....p  best_score roc calibration subsets held_out_ties all_scores cautions method drivers
    mfe.....p  likeliest ranked
    .........  roc_over_time calibration_over_time exceeds trust
/reports
    .........  preparing
/spread
    mfeutsnxp  timeline market_methods curves scenario_buttons model_methods own_picks
    mf.utsnxp  outlook cut_off course parameters errors forecast_methods
    mfeu...xp  term_choice
    mfeut...p  reach player one_run over_time starting stopping chosen most_exposed cascade_methods
    mfeu....p  strong_ties
    ....tsnx.  effect window placebos lead_or_lag
    mf.u....p  contagiousness
    .........  posts_of_day
/structure
    mfeut...p  headline centrality brokers census method
    mfeu....p  alike bridging overlap
    .........  bridges triads
/topics
    mfeu...xp  tree_period counts tree cut_curve ranking two_periods headline coherence over_seeds
    mfeu...xp  method posts_map encoder_offer edits
    mf.u...xp  themes theme_threads
    mf.u...xp  timeline
    mfeu....p  period_choice
    mf.u....p  stream
    .......xp  distances
    ........p  card_head card_volume card_posts card_communities threshold
    .........  thread_choice
"""


def _declared():
    pages = {}
    for first, *names in map(str.split, _TABLE.strip().splitlines()):
        if first.startswith("/"):
            panels = pages[first] = {}
        panels |= dict.fromkeys(names, first)
    return pages


DECLARED = _declared()


def must_draw(page, dataset):
    """A panel that is not in the table must draw on every dataset that has everything."""
    declared = _ON_EVERY_PAGE | DECLARED.get(page.path, {})
    return {name for name in page.panels if DATASETS[dataset] in declared.get(name, _UNLISTED)}
