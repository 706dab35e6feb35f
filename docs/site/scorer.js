// The weights of Sphinx's search. Only objPartialMatch differs from the default, so that a page which has the word
// comes before the many methods and members whose names merely contain it.
var Scorer = {
  objNameMatch: 11,
  objPartialMatch: -1,
  objPrio: { 0: 15, 1: 5, 2: -5 },
  objPrioDefault: 0,
  title: 15,
  partialTitle: 7,
  term: 5,
  partialTerm: 2,
};
