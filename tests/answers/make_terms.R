# Writes terms.json: tests of single terms, held-out errors and HC3 errors. Run from this folder.
library(jsonlite)

answers <- function(formula, d, w = NULL) {
  d$w <- if (is.null(w)) 1 else d[[w]]
  fit <- lm(as.formula(formula), d, weights = w)
  dropped <- drop1(fit, test = "F")
  kept <- d[names(resid(fit)), ]
  misses <- rstandard(fit, type = "predictive") / sqrt(kept$w)
  v <- sandwich::vcovHC(fit, type = "HC3")
  wald <- function(columns) {
    test <- car::linearHypothesis(fit, diag(nrow(v))[columns, , drop = FALSE], vcov. = v)
    c(test$F[2], test$`Pr(>F)`[2])
  }
  terms <- rownames(dropped)[-1]
  x <- model.matrix(fit)[1:3, , drop = FALSE]
  se <- sqrt(diag(v))
  list(
    terms = I(terms),
    drop1 = unname(cbind(as.matrix(dropped[, 1:3]), dropped$AIC - dropped$AIC[1] + AIC(fit),
                         as.matrix(dropped[, 5:6]))[-1, , drop = FALSE]),
    held_out_error = sqrt(weighted.mean(misses^2, kept$w)),
    criteria = c(AIC(fit), BIC(fit)),
    table = unname(cbind(coef(summary(fit))[, 1:2, drop = FALSE], confint(fit, level = 0.9),
                         coef(summary(fit))[, 4])),
    robust = list(
      vcov = unname(v),
      table = unname(cbind(coef(fit), se, coef(fit) + outer(se, qt(c(0.05, 0.95), fit$df.residual)),
                           2 * pt(-abs(coef(fit) / se), fit$df.residual))),
      f_test = wald(fit$assign > 0),
      drop1 = unname(t(sapply(match(terms, labels(terms(fit))), \(at) wald(fit$assign == at)))),
      se_fit = unname(sqrt(rowSums(x %*% v * x)))
    )
  )
}

case <- function(id, dataset, formula, weights = NULL) {
  d <- read.csv(file.path("data", paste0(dataset, ".csv")))
  list(id = id, dataset = dataset, inputs = list(formula = formula, weights = weights),
       outputs = answers(formula, d, weights))
}

if (sys.nframe() == 0) {
  cases <- list(
    case("line", "trees", "Volume ~ Girth"),
    case("through_zero", "trees", "Volume ~ Girth - 1"),
    case("interaction", "mtcars", "mpg ~ wt * factor(cyl) + hp"),
    case("weighted", "mtcars", "mpg ~ poly(hp, 2) + factor(gear)", "wt"),
    case("gaps", "airquality", "log(Ozone) ~ Temp * Wind + factor(Month)")
  )
  write_json(list(topic = "terms", software = R.version.string, cases = cases), "terms.json",
             auto_unbox = TRUE, digits = NA, null = "null")
}
