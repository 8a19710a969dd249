# Writes two tables of runs, and what R makes of them. Run it in this folder with `Rscript make_expected.R`; it
# needs the package survey.
set.seed(2)
save <- function(table, name) write.csv(table, name, row.names = FALSE, quote = FALSE)

# Four agents on 18 stages. `score` has no ties, and `rate` has many.
runs <- expand.grid(seed = 1:4, agent = c("a", "b", "c", "d"), stage = sprintf("s%02d", 1:18))
skill <- c(0, 0.5, 0.6, 1.5)[runs$agent] + rnorm(18, sd = 2)[runs$stage]
runs$score <- round(skill + rnorm(nrow(runs), sd = 1.5), 4)
runs$rate <- as.integer(skill + rnorm(nrow(runs)) > 0.5)
save(runs, "stages.csv")

ranking <- data.frame()
pairs <- data.frame()
for (metric in c("score", "rate")) {
  means <- tapply(runs[[metric]], runs[c("stage", "agent")], mean)
  order <- names(sort(colMeans(means), decreasing = TRUE))
  for (agent in order) {
    interval <- t.test(means[, agent])$conf.int
    if (metric == "rate") {
      design <- survey::svydesign(ids = ~stage, weights = ~1, data = runs[runs$agent == agent, ])
      interval <- unname(attr(survey::svyciprop(~rate, design, method = "beta"), "ci"))
    }
    ranking <- rbind(ranking, data.frame(metric, agent, mean = mean(means[, agent]), low = interval[1],
                                         high = interval[2], iqm = mean(runs[[metric]][runs$agent == agent], trim = 0.25)))
  }
  own <- do.call(rbind, combn(order, 2, simplify = FALSE, FUN = function(pair) {
    d <- means[, pair[1]] - means[, pair[2]]
    interval <- t.test(d)$conf.int
    data.frame(metric, a = pair[1], b = pair[2], wins = sum(d > 0), ties = sum(d == 0), losses = sum(d < 0),
               difference = mean(d), low = interval[1], high = interval[2],
               p = wilcox.test(d, exact = metric == "score", correct = FALSE)$p.value)
  }))
  own$p_holm <- p.adjust(own$p, "holm")
  pairs <- rbind(pairs, own)
}
save(ranking, "ranking.csv")
save(pairs, "pairs.csv")

# Three values of braking on four widths, in 12 repeats whose noise grows with the width.
cells <- expand.grid(braking = c(0, 0.5, 1), width = 1:4)
runs <- merge(cells, data.frame(seed = 1:12))
runs$score <- round(0.5 * runs$braking * runs$width + rnorm(12)[runs$seed] + rnorm(nrow(runs), sd = runs$width / 2), 4)
save(cbind(runs, `repeat` = runs$seed), "crossed.csv")
factors <- data.frame(lapply(cells, factor))
test <- anova(lm(matrix(runs$score, nrow = 12, byrow = TRUE) ~ 1), M = ~ braking * width, X = ~ braking + width,
              idata = factors, test = "Spherical")
save(data.frame(f = test$F[1], p = test$`G-G Pr`[1]), "interaction.csv")
