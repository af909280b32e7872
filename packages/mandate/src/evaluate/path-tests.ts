import type { Place, Spelling } from "../paths/places.ts";
import { areaSieve, areasOf, surelyIn, touches } from "../paths/tests.ts";
import { isPathSelector } from "../schema/language.ts";
import { type Condition, EVERY_PATH } from "../types.ts";
import { type ActionTest, oncePerCall, type Stance, takesAtFaceValue } from "./stance.ts";
import type { Subject } from "./subject.ts";
import { across, all, any, not, type Truth, UNKNOWN } from "./truth.ts";
import { valueTest } from "./value-tests.ts";

type PlaceTest = (place: Place, subject: Subject) => Truth;

/** Under language 2, `except` takes places out, and a place that is only a guess is no sure match. */
function refinedPlaceTest(condition: Condition, stance: Stance): PlaceTest {
  const { allowing, language } = stance;
  const test = placeTest(condition, stance);
  if (language === 1) return test;
  const { arg, except } = condition;
  const excepted = except && placeTest({ arg, glob: except }, { ...stance, allowing: false });
  return (place, subject) => {
    const truth = test(place, subject);
    if (truth === false) return false;
    if (allowing) return excepted ? all([truth, not(excepted(place, subject))], (each) => each) : truth;
    // A link with an excepted name must not open its target.
    const isExcepted = (spelling: Spelling): boolean =>
      excepted?.({ ...place, written: spelling, real: spelling }, subject) === true;
    if (isExcepted(place.written) && isExcepted(place.real)) return false;
    return place.mention.unsure ? UNKNOWN : truth;
  };
}

function placeTest(condition: Condition, stance: Stance): PlaceTest {
  const { allowing } = stance;
  if (!condition.within && !condition.glob) {
    const test = valueTest(condition, stance);
    return ({ written, real }, subject) => {
      if (!subject.budget.spend(32)) return UNKNOWN;
      return any(allowing || real === written ? [real] : [written, real], ({ path }) => test(path, subject));
    };
  }
  const areas = areasOf(condition, allowing);
  const cost = areas.reduce((sum, area) => sum + area.cost, 0);
  const sieve = areaSieve(areas);
  const inArea = allowing ? surelyIn : touches;
  return (place, { machine, budget }) => {
    if (!budget.spend(32 * areas.length + (cost * place.written.path.length) / 4)) return UNKNOWN;
    return any(sieve(place), (area) => inArea(area, place, machine));
  };
}

export function pathTest(condition: Condition, stance: Stance): ActionTest {
  const { arg } = condition;
  const { allowing, language } = stance;
  const isSelected = isPathSelector(arg, language);
  const test = refinedPlaceTest(condition, stance);
  const placesTest = (places: (Place | null)[], subject: Subject): Truth => {
    if (!subject.budget.spend(8 * places.length)) return UNKNOWN;
    return across(allowing, allowing ? places.filter(isNamed) : places, (place) =>
      place ? test(place, subject) : UNKNOWN,
    );
  };
  const inArguments = oncePerCall((subject) => {
    if (allowing && !isSelected && subject.values(arg).includes(undefined)) return false;
    const places = subject.places(arg);
    // Beside a shell line, the other arguments need not name a path.
    const mayNameNone = subject.commands.size > 0 || (arg !== EVERY_PATH && subject.tool !== undefined);
    if (allowing && isSelected && mayNameNone && !places.some(isNamed)) return true;
    return placesTest(places, subject);
  });
  return (action) => {
    const { subject, command, effects } = action;
    if (!isSelected || !command) return inArguments(action);
    const inCommand = (): Truth => {
      if (!effects) return placesTest(subject.commandPlaces(command), subject);
      const named = subject.effectPlaces(effects, arg);
      const places = takesAtFaceValue(stance, action) ? named.filter(Boolean) : named;
      return (allowing && !places.some(isNamed)) || placesTest(places, subject);
    };
    const both = [inArguments(action), inCommand()];
    return (allowing ? all : any)(both, (truth) => truth);
  };
}

function isNamed(place: Place | null): boolean {
  return !place?.mention.guess;
}
