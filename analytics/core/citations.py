"""The works that methods paragraphs and the manual cite. The bibliography is made from them."""

import re

BARNES_HUT_1986 = (
    "Barnes, J., & Hut, P. (1986). A hierarchical O(N log N) force-calculation algorithm. Nature, "
    "324, 446-449."
)
BENJAMINI_HOCHBERG_1995 = (
    "Benjamini, Y., & Hochberg, Y. (1995). Controlling the false discovery rate: A practical and "
    "powerful approach to multiple testing. Journal of the Royal Statistical Society B, 57(1), "
    "289-300."
)
BLEI_2003 = (
    "Blei, D. M., Ng, A. Y., & Jordan, M. I. (2003). Latent Dirichlet allocation. Journal of "
    "Machine Learning Research, 3, 993-1022."
)
BLONDEL_2008 = (
    "Blondel, V. D., Guillaume, J.-L., Lambiotte, R., & Lefebvre, E. (2008). Fast unfolding of "
    "communities in large networks. Journal of Statistical Mechanics, 2008(10), P10008."
)
BOJANOWSKI_2017 = (
    "Bojanowski, P., Grave, E., Joulin, A., & Mikolov, T. (2017). Enriching word vectors with "
    "subword information. Transactions of the Association for Computational Linguistics, 5, "
    "135-146."
)
BONACICH_1972 = (
    "Bonacich, P. (1972). Factoring and weighting approaches to status scores and clique "
    "identification. Journal of Mathematical Sociology, 2(1), 113-120."
)
BOUMA_2009 = (
    "Bouma, G. (2009). Normalized (pointwise) mutual information in collocation extraction. "
    "Proceedings of the Biennial GSCL Conference, 31-40."
)
BRANDES_2001 = (
    "Brandes, U. (2001). A faster algorithm for betweenness centrality. Journal of Mathematical "
    "Sociology, 25(2), 163-177."
)
BREIMAN_2001 = "Breiman, L. (2001). Random forests. Machine Learning, 45(1), 5-32."
BRIER_1950 = (
    "Brier, G. W. (1950). Verification of forecasts expressed in terms of probability. Monthly "
    "Weather Review, 78(1), 1-3."
)
BRILL_1992 = (
    "Brill, E. (1992). A simple rule-based part of speech tagger. Proceedings of the Workshop on "
    "Speech and Natural Language, 112-116."
)
BURT_1992 = (
    "Burt, R. S. (1992). Structural Holes: The Social Structure of Competition. Harvard "
    "University Press."
)
CHURCH_HANKS_1990 = (
    "Church, K. W., & Hanks, P. (1990). Word association norms, mutual information, and "
    "lexicography. Computational Linguistics, 16(1), 22-29."
)
CLARK_WEST_2007 = (
    "Clark, T. E., & West, K. D. (2007). Approximately normal tests for equal predictive accuracy "
    "in nested models. Journal of Econometrics, 138(1), 291-311."
)
COCHRAN_1977 = "Cochran, W. G. (1977). Sampling Techniques (3rd ed.). Wiley."
COHEN_1988 = (
    "Cohen, J. (1988). Statistical Power Analysis for the Behavioral Sciences (2nd ed.). Erlbaum."
)
CRANE_SORNETTE_2008 = (
    "Crane, R., & Sornette, D. (2008). Robust dynamic classes revealed by measuring the response "
    "function of a social system. PNAS, 105(41), 15649-15653."
)
DANON_2005 = (
    "Danon, L., Díaz-Guilera, A., Duch, J., & Arenas, A. (2005). Comparing community structure "
    "identification. Journal of Statistical Mechanics, 2005(9), P09008."
)
DECELLE_2011 = (
    "Decelle, A., Krzakala, F., Moore, C., & Zdeborová, L. (2011). Asymptotic analysis of the "
    "stochastic block model for modular networks and its algorithmic applications. Physical "
    "Review E, 84, 066106."
)
DEERWESTER_1990 = (
    "Deerwester, S., Dumais, S. T., Furnas, G. W., Landauer, T. K., & Harshman, R. (1990). "
    "Indexing by latent semantic analysis. Journal of the American Society for Information "
    "Science, 41(6), 391-407."
)
DEMSZKY_2020 = (
    "Demszky, D., et al. (2020). GoEmotions: A dataset of fine-grained emotions. ACL 2020."
)
DERCZYNSKI_2017 = (
    "Derczynski, L., Nichols, E., van Erp, M., & Limsopatham, N. (2017). Results of the WNUT2017 "
    "shared task on novel and emerging entity recognition. Workshop on Noisy User-generated Text."
)
DUNN_1961 = (
    "Dunn, O. J. (1961). Multiple comparisons among means. Journal of the American Statistical "
    "Association, 56(293), 52-64."
)
FISHER_1922 = (
    "Fisher, R. A. (1922). On the interpretation of χ² from contingency tables, and the "
    "calculation of P. Journal of the Royal Statistical Society, 85(1), 87-94."
)
FRIEDMAN_2001 = (
    "Friedman, J. H. (2001). Greedy function approximation: A gradient boosting machine. The "
    "Annals of Statistics, 29(5), 1189-1232."
)
GARIMELLA_2018 = (
    "Garimella, K., De Francisci Morales, G., Gionis, A., & Mathioudakis, M. (2018). Quantifying "
    "controversy on social media. ACM Transactions on Social Computing, 1(1), 3."
)
GIGLIETTO_2020 = (
    "Giglietto, F., Righetti, N., Rossi, L., & Marino, G. (2020). It takes a village to manipulate "
    "the media: Coordinated link sharing behavior during 2018 and 2019 Italian elections. "
    "Information, Communication & Society, 23(6), 867-891."
)
GIRVAN_NEWMAN_2002 = (
    "Girvan, M., & Newman, M. E. J. (2002). Community structure in social and biological "
    "networks. Proceedings of the National Academy of Sciences, 99(12), 7821-7826."
)
GOEL_2016 = (
    "Goel, S., Anderson, A., Hofman, J., & Watts, D. J. (2016). The structural virality of online "
    "diffusion. Management Science, 62(1), 180-196."
)
GRANOVETTER_1973 = (
    "Granovetter, M. S. (1973). The strength of weak ties. American Journal of Sociology, 78(6), "
    "1360-1380."
)
GRAVES_SCHMIDHUBER_2005 = (
    "Graves, A., & Schmidhuber, J. (2005). Framewise phoneme classification with bidirectional "
    "LSTM and other neural network architectures. Neural Networks, 18(5-6), 602-610."
)
GUO_2017 = (
    "Guo, C., Pleiss, G., Sun, Y., & Weinberger, K. Q. (2017). On calibration of modern neural "
    "networks. ICML 2017."
)
HELLINGER_1909 = (
    "Hellinger, E. (1909). Neue Begründung der Theorie quadratischer Formen von unendlichvielen "
    "Veränderlichen. Journal für die reine und angewandte Mathematik, 136, 210-271."
)
HINTON_2015 = (
    "Hinton, G., Vinyals, O., & Dean, J. (2015). Distilling the knowledge in a neural network. "
    "arXiv:1503.02531."
)
HOFFMAN_2010 = (
    "Hoffman, M. D., Blei, D. M., & Bach, F. (2010). Online learning for latent Dirichlet "
    "allocation. NIPS 2010."
)
HOFF_2002 = (
    "Hoff, P. D., Raftery, A. E., & Handcock, M. S. (2002). Latent space approaches to social "
    "network analysis. Journal of the American Statistical Association, 97(460), 1090-1098."
)
HOLLAND_LEINHARDT_1976 = (
    "Holland, P. W., & Leinhardt, S. (1976). Local structure in social networks. Sociological "
    "Methodology, 7, 1-45."
)
HUBERT_ARABIE_1985 = (
    "Hubert, L., & Arabie, P. (1985). Comparing partitions. Journal of Classification, 2, 193-218."
)
IHLER_2005 = (
    "Ihler, A. T., Fisher, J. W., Moses, R. L., & Willsky, A. S. (2005). Nonparametric belief "
    "propagation for self-localization of sensor networks. IEEE Journal on Selected Areas in "
    "Communications, 23(4), 809-819."
)
IHLER_MCALLESTER_2009 = (
    "Ihler, A., & McAllester, D. (2009). Particle belief propagation. AISTATS 2009, 256-263."
)
INUWA_DUTSE_2019 = (
    "Inuwa-Dutse, I., Liptrott, M., & Korkontzelos, I. (2019). Simmelian ties on Twitter: "
    "Empirical analysis and prediction. SNAMS 2019."
)
INUWA_DUTSE_2021 = (
    "Inuwa-Dutse, I., Liptrott, M., & Korkontzelos, I. (2021). A multilevel clustering technique "
    "for community detection. Neurocomputing, 441, 64-78."
)
JACCARD_1912 = (
    "Jaccard, P. (1912). The distribution of the flora in the alpine zone. New Phytologist, "
    "11(2), 37-50."
)
JACOMY_2014 = (
    "Jacomy, M., Venturini, T., Heymann, S., & Bastian, M. (2014). ForceAtlas2, a continuous "
    "graph layout algorithm for handy network visualization designed for the Gephi software. PLoS "
    "ONE, 9(6), e98679."
)
KERMACK_MCKENDRICK_1927 = (
    "Kermack, W. O., & McKendrick, A. G. (1927). A contribution to the mathematical theory of "
    "epidemics. Proceedings of the Royal Society of London A, 115(772), 700-721."
)
KRACKHARDT_1999 = (
    "Krackhardt, D. (1999). The ties that torture: Simmelian tie analysis in organizations. "
    "Research in the Sociology of Organizations, 16, 183-210."
)
KRACKHARDT_STERN_1988 = (
    "Krackhardt, D., & Stern, R. N. (1988). Informal networks and organizational crises: An "
    "experimental simulation. Social Psychology Quarterly, 51(2), 123-140."
)
KRIVITSKY_2009 = (
    "Krivitsky, P. N., Handcock, M. S., Raftery, A. E., & Hoff, P. D. (2009). Representing degree "
    "distributions, clustering, and homophily in social networks with latent cluster random "
    "effects models. Social Networks, 31(3), 204-213."
)
KSCHISCHANG_2001 = (
    "Kschischang, F. R., Frey, B. J., & Loeliger, H.-A. (2001). Factor graphs and the sum-product "
    "algorithm. IEEE Transactions on Information Theory, 47(2), 498-519."
)
KUDO_2018 = (
    "Kudo, T. (2018). Subword regularization: Improving neural network translation models with "
    "multiple subword candidates. ACL 2018, 66-75."
)
KUMMERFELD_2019 = (
    "Kummerfeld, J. K., et al. (2019). A large-scale corpus for conversation disentanglement. "
    "ACL 2019, 3846-3856."
)
LIN_1991 = (
    "Lin, J. (1991). Divergence measures based on the Shannon entropy. IEEE Transactions on "
    "Information Theory, 37(1), 145-151."
)
LUI_BALDWIN_2012 = (
    "Lui, M., & Baldwin, T. (2012). langid.py: An off-the-shelf language identification tool. "
    "ACL 2012 System Demonstrations."
)
MACKINLAY_1997 = (
    "MacKinlay, A. C. (1997). Event studies in economics and finance. Journal of Economic "
    "Literature, 35(1), 13-39."
)
MACQUEEN_1967 = (
    "MacQueen, J. (1967). Some methods for classification and analysis of multivariate "
    "observations. Proceedings of the Fifth Berkeley Symposium on Mathematical Statistics and "
    "Probability, 1, 281-297."
)
MARCHIORI_LATORA_2000 = (
    "Marchiori, M., & Latora, V. (2000). Harmony in the small-world. Physica A, 285(3-4), 539-546."
)
MASLOV_SNEPPEN_2002 = (
    "Maslov, S., & Sneppen, K. (2002). Specificity and stability in topology of protein networks. "
    "Science, 296(5569), 910-913."
)
MUHAMMAD_2025 = (
    "Muhammad, S. H., et al. (2025). BRIGHTER: BRIdging the gap in human-annotated textual "
    "emotion recognition datasets for 28 languages. ACL 2025, 8895-8916."
)
NEWMAN_2003 = "Newman, M. E. J. (2003). Mixing patterns in networks. Physical Review E, 67, 026126."
NEWMAN_GIRVAN_2004 = (
    "Newman, M. E. J., & Girvan, M. (2004). Finding and evaluating community structure in "
    "networks. Physical Review E, 69(2), 026113."
)
OHMAN_2020 = (
    "Öhman, E., Pàmies, M., Kajava, K., & Tiedemann, J. (2020). XED: A multilingual dataset for "
    "sentiment analysis and emotion detection. COLING 2020."
)
PACHECO_2021 = (
    "Pacheco, D., Hui, P.-M., Torres-Lugo, C., Truong, B. T., Flammini, A., & Menczer, F. (2021). "
    "Uncovering coordinated networks on social media: Methods and case studies. ICWSM 2021."
)
PAGE_1999 = (
    "Page, L., Brin, S., Motwani, R., & Winograd, T. (1999). The PageRank citation ranking: "
    "Bringing order to the web. Stanford InfoLab."
)
PLATT_1999 = (
    "Platt, J. C. (1999). Probabilistic outputs for support vector machines and comparisons to "
    "regularized likelihood methods. In Advances in Large Margin Classifiers, 61-74. MIT Press."
)
RAGHAVAN_2007 = (
    "Raghavan, U. N., Albert, R., & Kumara, S. (2007). Near linear time algorithm to detect "
    "community structures in large-scale networks. Physical Review E, 76, 036106."
)
REAGAN_2016 = (
    "Reagan, A. J., Mitchell, L., Kiley, D., Danforth, C. M., & Dodds, P. S. (2016). The "
    "emotional arcs of stories are dominated by six basic shapes. EPJ Data Science, 5, 31."
)
REIMERS_GUREVYCH_2019 = (
    "Reimers, N., & Gurevych, I. (2019). Sentence-BERT: Sentence embeddings using Siamese "
    "BERT-networks. EMNLP-IJCNLP 2019, 3982-3992."
)
REIMERS_GUREVYCH_2020 = (
    "Reimers, N., & Gurevych, I. (2020). Making monolingual sentence embeddings multilingual using "
    "knowledge distillation. EMNLP 2020, 4512-4525."
)
ROSVALL_2008 = (
    "Rosvall, M., & Bergstrom, C. T. (2008). Maps of random walks on complex networks reveal "
    "community structure. Proceedings of the National Academy of Sciences, 105(4), 1118-1123."
)
ROUSSEEUW_1987 = (
    "Rousseeuw, P. J. (1987). Silhouettes: A graphical aid to the interpretation and validation "
    "of cluster analysis. Journal of Computational and Applied Mathematics, 20, 53-65."
)
SALLOUM_2022 = (
    "Salloum, A., Chen, T. H. Y., & Kivelä, M. (2022). Separating polarization from noise: "
    "Comparison and normalization of structural polarization measures. Proceedings of the ACM on "
    "Human-Computer Interaction, 6(CSCW1), 115."
)
SALTON_BUCKLEY_1988 = (
    "Salton, G., & Buckley, C. (1988). Term-weighting approaches in automatic text retrieval. "
    "Information Processing and Management, 24(5), 513-523."
)
SATULURI_2011 = (
    "Satuluri, V., Parthasarathy, S., & Ruan, Y. (2011). Local graph sparsification for scalable "
    "clustering. SIGMOD 2011, 721-732."
)
SEIDMAN_1983 = (
    "Seidman, S. B. (1983). Network structure and minimum degree. Social Networks, 5(3), 269-287."
)
STUDENT_1908 = "Student (1908). The probable error of a mean. Biometrika, 6(1), 1-25."
TORGERSON_1952 = (
    "Torgerson, W. S. (1952). Multidimensional scaling: I. Theory and method. Psychometrika, "
    "17(4), 401-419."
)
TRAAG_2019 = (
    "Traag, V. A., Waltman, L., & van Eck, N. J. (2019). From Louvain to Leiden: Guaranteeing "
    "well-connected communities. Scientific Reports, 9, 5233."
)
VAN_DER_MAATEN_HINTON_2008 = (
    "van der Maaten, L., & Hinton, G. (2008). Visualizing data using t-SNE. Journal of Machine "
    "Learning Research, 9, 2579-2605."
)
VOSOUGHI_2018 = (
    "Vosoughi, S., Roy, D., & Aral, S. (2018). The spread of true and false news online. Science, "
    "359(6380), 1146-1151."
)
WARD_1963 = (
    "Ward, J. H. (1963). Hierarchical grouping to optimize an objective function. Journal of the "
    "American Statistical Association, 58(301), 236-244."
)
WILSON_1927 = (
    "Wilson, E. B. (1927). Probable inference, the law of succession, and statistical inference. "
    "Journal of the American Statistical Association, 22(158), 209-212."
)
ZHANG_2019 = (
    "Zhang, X., Liu, H., Li, Q., & Wu, X.-M. (2019). Attributed graph clustering via adaptive "
    "graph convolution. IJCAI 2019."
)
ZHOU_2004 = (
    "Zhou, D., Bousquet, O., Lal, T. N., Weston, J., & Schölkopf, B. (2004). Learning with local "
    "and global consistency. Advances in Neural Information Processing Systems, 16."
)

# Cited in the manual alone, most of them as sources of data.
ADAMIC_GLANCE_2005 = (
    "Adamic, L. A., & Glance, N. (2005). The political blogosphere and the 2004 US election: "
    "Divided they blog. LinkKDD 2005."
)
ANONYMOUS_1978 = (
    "Anonymous (1978). Influenza in a boarding school. British Medical Journal, 1, 578."
)
BARBIERI_2020 = (
    "Barbieri, F., et al. (2020). TweetEval: Unified benchmark and comparative evaluation for "
    "tweet classification. Findings of EMNLP 2020."
)
BARBIERI_2022 = (
    "Barbieri, F., Espinosa Anke, L., & Camacho-Collados, J. (2022). XLM-T: Multilingual language "
    "models in Twitter for sentiment analysis and beyond. LREC 2022."
)
BHARDWAJ_2019 = (
    "Bhardwaj, S., Aggarwal, S., & Mausam (2019). CaRB: A crowdsourced benchmark for Open IE. "
    "EMNLP 2019."
)
BRODER_1997 = (
    "Broder, A. Z. (1997). On the resemblance and containment of documents. Compression and "
    "Complexity of Sequences 1997."
)
CRESCI_2015 = (
    "Cresci, S., Di Pietro, R., Petrocchi, M., Spognardi, A., & Tesconi, M. (2015). Fame for "
    "sale: Efficient detection of fake Twitter followers. Decision Support Systems, 80."
)
FINK_2023 = (
    "Fink, C. G., Omodt, N., Zinnecker, S., & Sprint, G. (2023). A Congressional Twitter network "
    "dataset quantifying pairwise probability of influence. Data in Brief."
)
FISHER_1929 = (
    "Fisher, R. A. (1929). Tests of significance in harmonic analysis. Proceedings of the Royal "
    "Society of London A, 125(796), 54-59."
)
GIMPEL_2011 = (
    "Gimpel, K., et al. (2011). Part-of-speech tagging for Twitter: Annotation, features, and "
    "experiments. ACL 2011."
)
GROOTENDORST_2022 = (
    "Grootendorst, M. (2022). BERTopic: Neural topic modeling with a class-based TF-IDF "
    "procedure. arXiv:2203.05794."
)
KNUTH_1993 = (
    "Knuth, D. E. (1993). The Stanford GraphBase: A Platform for Combinatorial Computing. ACM "
    "Press."
)
KULICHKINA_2024 = (
    "Kulichkina, A., Righetti, N., & Waldherr, A. (2024). Protest and repression on social media: "
    "Pro-Navalny and pro-government mobilization dynamics and coordination patterns on Russian "
    "Twitter. New Media & Society."
)
LESKOVEC_2010 = (
    "Leskovec, J., Huttenlocher, D., & Kleinberg, J. (2010). Signed networks in social media. CHI "
    "2010."
)
LUSSEAU_2003 = (
    "Lusseau, D., Schneider, K., Boisseau, O. J., Haase, P., Slooten, E., & Dawson, S. M. (2003). "
    "The bottlenose dolphin community of Doubtful Sound features a large proportion of "
    "long-lasting associations. Behavioral Ecology and Sociobiology, 54(4), 396-405."
)
MOHAMMAD_TURNEY_2013 = (
    "Mohammad, S. M., & Turney, P. D. (2013). Crowdsourcing a word-emotion association lexicon. "
    "Computational Intelligence, 29(3), 436-465."
)
OLTEANU_2015 = (
    "Olteanu, A., Vieweg, S., & Castillo, C. (2015). What to expect when the unexpected happens: "
    "Social media communications across crises. CSCW 2015."
)
PANZARASA_2009 = (
    "Panzarasa, P., Opsahl, T., & Carley, K. M. (2009). Patterns and dynamics of users' behavior "
    "and interaction: Network analysis of an online community. Journal of the American Society "
    "for Information Science and Technology, 60(5)."
)
PATWARI_2003 = (
    "Patwari, N., Hero, A. O., Perkins, M., Correal, N. S., & O'Dea, R. J. (2003). Relative "
    "location estimation in wireless sensor networks. IEEE Transactions on Signal Processing, "
    "51(8)."
)
RAGGETT_1982 = (
    "Raggett, G. (1982). A stochastic model of the Eyam plague. Journal of Applied Statistics, 9, "
    "212-226."
)
SCHERER_WALLBOTT_1994 = (
    "Scherer, K. R., & Wallbott, H. G. (1994). Evidence for universality and cultural variation "
    "of differential emotion response patterning. Journal of Personality and Social Psychology, "
    "66(2)."
)
SCHONEMANN_1966 = (
    "Schönemann, P. H. (1966). A generalized solution of the orthogonal Procrustes problem. "
    "Psychometrika, 31(1), 1-10."
)
SEN_2008 = (
    "Sen, P., Namata, G., Bilgic, M., Getoor, L., Gallagher, B., & Eliassi-Rad, T. (2008). "
    "Collective classification in network data. AI Magazine, 29(3), 93-106."
)
XIAO_2020 = (
    "Xiao, Z., Song, W., Xu, H., Ren, Z., & Sun, Y. (2020). TIMME: Twitter ideology-detection via "
    "multi-task multi-relational embedding. KDD 2020."
)
YIN_WANG_2016 = (
    "Yin, J., & Wang, J. (2016). A model-based approach for text clustering with outlier "
    "detection. ICDE 2016."
)
YIN_2017 = (
    "Yin, H., Benson, A. R., Leskovec, J., & Gleich, D. F. (2017). Local higher-order graph "
    "clustering. KDD 2017."
)
ZACHARY_1977 = (
    "Zachary, W. W. (1977). An information flow model for conflict and fission in small groups. "
    "Journal of Anthropological Research, 33, 452-473."
)
ZUBIAGA_2016 = (
    "Zubiaga, A., Liakata, M., Procter, R., Wong Sak Hoi, G., & Tolmie, P. (2016). Analysing how "
    "people orient to and spread rumours in social media by looking at conversational threads. "
    "PLoS ONE, 11(3), e0150989."
)

EMOTION_MODEL_SOURCES = (DEMSZKY_2020, OHMAN_2020, MUHAMMAD_2025)

# Standard methods, which a paragraph names without an author and a year.
_NAMED_METHODS = {
    "Bi-LSTM": GRAVES_SCHMIDHUBER_2005,
    "Bonferroni": DUNN_1961,
    "Brier score": BRIER_1950,
    "classical MDS": TORGERSON_1952,
    "false discovery rate": BENJAMINI_HOCHBERG_1995,
    "fastText": BOJANOWSKI_2017,
    "Fisher's (exact|one-sided) test": FISHER_1922,
    "Hellinger distance": HELLINGER_1909,
    "Jaccard overlap": JACCARD_1912,
    "Jensen-Shannon": LIN_1991,
    "k-means": MACQUEEN_1967,
    "LDA": BLEI_2003,
    "Leiden": TRAAG_2019,
    "LSA|latent semantic analysis": DEERWESTER_1990,
    "[Mm]odularity": NEWMAN_GIRVAN_2004,
    "NMI|normalised mutual information": DANON_2005,
    "NPMI": BOUMA_2009,
    "Platt scaling": PLATT_1999,
    "pointwise mutual information": CHURCH_HANKS_1990,
    "scaled by a temperature": GUO_2017,
    "sentence encoder": REIMERS_GUREVYCH_2019,
    "silhouette": ROUSSEEUW_1987,
    "Student's": STUDENT_1908,
    "t-SNE": VAN_DER_MAATEN_HINTON_2008,
    "TF-IDF": SALTON_BUCKLEY_1988,
    "Ward clustering": WARD_1963,
    "Wilson's": WILSON_1927,
}


def of_named_methods(paragraph: str) -> list[str]:
    """The reference of each standard method that a paragraph names."""
    return [work for name, work in _NAMED_METHODS.items() if re.search(rf"\b({name})\b", paragraph)]
