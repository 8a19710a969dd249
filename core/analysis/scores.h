// The scores of some entrants, such as agents, on the units that all of them have met, such as stages.
#pragma once

#include "core/study/run_table.h"
#include "core/world/titles.h"

namespace tiltlab {

/// Which way metrics are better, where a user says so.
struct Directions {
    Names higher;
    Names lower;

    Better of(const Column& metric) const;
    bool operator==(const Directions&) const = default;
};

/// What is left empty gets a default that suits the study.
struct ScoreOptions {
    Names by;                      ///< what tells entrants apart; agent
    Names over;                    ///< what tells units apart; stage, and the variables of stages that vary
    std::optional<double> failure; ///< what a failed run counts as, in a metric that counts only on success
    bool byRange = false;          ///< scale each unit's scores from 0, its worst run, to 1, its best
    std::string yardstick;         ///< an entrant, by whose mean on each unit the others are measured
    bool interquartile = false;    ///< rank by the interquartile mean of all runs

    bool operator==(const ScoreOptions&) const = default;
};

struct Entrant {
    std::string name;                      ///< its values of `by`, with commas between
    std::vector<std::vector<double>> runs; ///< their scores, by unit
    std::vector<double> means;             ///< by unit
    Rows rows;                             ///< ascending
};

struct Scores {
    ScoreOptions options; ///< with the defaults filled in
    Column score;         ///< what the scores are, and which way they are better
    std::vector<Entrant> entrants;
    std::size_t units = 0;
    double penalty = missing; ///< the score of every failure, if that is one number that no user chose
    Names method;             ///< sentences on the units, on failures and on normalising
    std::string overInWords;

    double sign() const { return score.better == Better::Lower ? -1 : 1; }
};

/// Throws unless the entrants share two or more units.
Scores scoresOf(const RunTable& table, const Rows& rows, const ColumnData& metric, ScoreOptions options,
                const Directions& directions = {});

} // namespace tiltlab
