# Reference answers for the regression and correlation courseware, computed by R.
#
# Run from this folder:  Rscript make_reference.R
# Needs: jsonlite, MASS, car, quantreg, lmodel2.
#
# Reads each dataset from data/ or ../../datasets/, and writes one <topic>.json per topic.
# Every "call" in the JSON is the very text that was evaluated, with `d` standing for
# the rows of the CSV that the case uses.

suppressPackageStartupMessages({
  library(jsonlite)
  library(quantreg)
  library(lmodel2)
})
invisible(Sys.setlocale("LC_COLLATE", "C"))

# ---- Recording cases ---------------------------------------------------------

cases <- list()

arr <- function(x) I(unname(as.vector(x)))  # a JSON array even at length one
mat <- function(m) lapply(seq_len(nrow(m)), function(i) arr(m[i, ]))
cols <- function(x) lapply(as.list(as.data.frame(x)), arr)
code <- function(x) paste(deparse(x, width.cutoff = 500, control = NULL), collapse = " ")
run <- function(text, d) eval(str2lang(text), list2env(list(d = d), parent = globalenv()))
compact <- function(x) Filter(Negate(is.null), x)

# The text of a call: call_text("f", "x", a = "1", b = NULL) is "f(x, a = 1)".
call_text <- function(.name, ...) {
  args <- compact(list(...))
  keys <- if (is.null(names(args))) "" else names(args)
  text <- paste0(keys, ifelse(keys == "", "", " = "), unlist(args))
  sprintf("%s(%s)", .name, paste(text, collapse = ", "))
}

# Defines a kind of case. `compute(d, ...)` returns list(call, inputs, outputs).
case_kind <- function(topic, compute) {
  function(id, dataset, ..., subset = NULL, note = NULL) {
    files <- file.path(c("data", "../../datasets"), paste0(dataset, ".csv"))
    d <- read.csv(files[file.exists(files)][1], na.strings = "", stringsAsFactors = TRUE)
    if (!is.null(subset)) d <- droplevels(d[which(eval(str2lang(subset), d)), , drop = FALSE])
    warned <- character()
    result <- withCallingHandlers(compute(d, ...), warning = function(w) {
      warned <<- union(warned, trimws(conditionMessage(w)))
      invokeRestart("muffleWarning")
    })
    selection <- if (!is.null(subset)) list(subset = subset, subset_rows = row_numbers(d))
    cases[[topic]][[id]] <<- compact(list(
      id = id, dataset = dataset, note = note, call = result$call,
      inputs = compact(c(result$inputs, selection)), outputs = compact(result$outputs),
      r_warnings = if (length(warned)) arr(warned)
    ))
  }
}

row_numbers <- function(frame) arr(as.integer(rownames(frame)) - 1L)

# Shortest text of 15 or 17 digits that reads back as the same double.
number_text <- function(x) {
  text <- sprintf("%.15g", x)
  long <- which(is.finite(x))
  long <- long[as.numeric(text[long]) != x[long]]
  text[long] <- sprintf("%.17g", x[long])
  text[!is.finite(x)] <- sprintf('"%s"', text[!is.finite(x)])
  text[is.na(x) & !is.nan(x)] <- "null"
  text
}

exact_numbers <- function(x) {
  if (is.list(x)) return(lapply(x, exact_numbers))
  if (!is.numeric(x)) return(x)
  text <- paste(number_text(as.double(x)), collapse = ",")
  if (inherits(x, "AsIs") || length(x) != 1) text <- sprintf("[%s]", text)
  structure(text, class = "json")
}

write_cases <- function() {
  packages <- c("MASS", "car", "quantreg", "lmodel2")
  versions <- c(R = as.character(getRversion()),
                sapply(packages, function(p) packageDescription(p)$Version))
  for (key in names(cases)) {
    body <- list(topic = key, software = as.list(versions),
                 cases = exact_numbers(unname(cases[[key]])))
    writeLines(toJSON(body, auto_unbox = TRUE, json_verbatim = TRUE, pretty = 1),
               paste0(key, ".json"))
    message(key, ".json: ", length(cases[[key]]), " cases")
  }
}

# ---- Kinds of case -----------------------------------------------------------

lm_call <- function(formula, weights) call_text("lm", formula, data = "d", weights = weights)
factor_levels <- function(fit) if (length(fit$xlevels)) lapply(fit$xlevels, arr)

coefficient_table <- function(s, terms = rownames(coef(s))) {
  table <- coef(s)[match(terms, rownames(coef(s))), , drop = FALSE]  # aliased: NA
  list(terms = arr(terms), estimate = arr(table[, 1]), std_error = arr(table[, 2]),
       statistic = arr(table[, 3]), p_value = arr(table[, 4]))
}

lm_case <- case_kind("lm", function(d, formula, new = NULL, weights = NULL, level = 0.95) {
  call <- lm_call(formula, weights)
  fit <- run(call, d)
  s <- summary(fit)
  a <- anova(fit)
  ci <- confint(fit, level = level)
  f <- s$fstatistic
  prediction <- NULL
  if (!is.null(new)) {
    new <- as.data.frame(new)
    new_weights <- if (!is.null(weights) && all(all.vars(str2lang(weights)) %in% names(new))) {
      eval(str2lang(weights), new)
    } else {
      rep(1, nrow(new))
    }
    conf <- predict(fit, new, se.fit = TRUE, interval = "confidence", level = level)
    pred <- predict(fit, new, interval = "prediction", level = level, weights = new_weights)
    prediction <- list(
      fit = arr(conf$fit[, 1]), se_fit = arr(conf$se.fit),
      conf_lower = arr(conf$fit[, 2]), conf_upper = arr(conf$fit[, 3]),
      pred_lower = arr(pred[, 2]), pred_upper = arr(pred[, 3])
    )
  }
  list(
    call = call,
    inputs = list(formula = formula, weights = weights, level = level,
                  factor_levels = factor_levels(fit), newdata = if (!is.null(new)) cols(new),
                  newdata_weights = if (!is.null(new) && !is.null(weights)) arr(new_weights)),
    outputs = c(
      coefficient_table(s, names(coef(fit))),
      list(
        conf_lower = arr(ci[, 1]), conf_upper = arr(ci[, 2]), vcov = mat(vcov(fit)),
        n = nobs(fit), rank = fit$rank, df_residual = fit$df.residual,
        sigma = s$sigma, rss = deviance(fit),
        r_squared = s$r.squared, adj_r_squared = s$adj.r.squared,
        f_test = if (!is.null(f)) list(statistic = f[[1]], df1 = f[[2]], df2 = f[[3]],
                                       p_value = pf(f[[1]], f[[2]], f[[3]], lower.tail = FALSE)),
        log_lik = as.numeric(logLik(fit)), aic = AIC(fit), bic = BIC(fit),
        anova = c(list(terms = arr(rownames(a))),
                  setNames(cols(a), c("df", "sum_sq", "mean_sq", "f", "p_value"))),
        residual_quantiles = arr(quantile(s$residuals)),
        rows = row_numbers(fit$model), fitted = arr(fitted(fit)), residuals = arr(resid(fit)),
        predict = prediction
      )
    )
  )
})

nested_case <- case_kind("nested", function(d, reduced, full) {
  call <- call_text("anova", lm_call(reduced, NULL), lm_call(full, NULL))
  a <- run(call, d)
  list(call = call, inputs = list(reduced = reduced, full = full),
       outputs = list(df_residual = arr(a$Res.Df), rss = arr(a$RSS), df = a$Df[2],
                      sum_sq = a$`Sum of Sq`[2], f = a$F[2], p_value = a$`Pr(>F)`[2]))
})

diagnostics_case <- case_kind("diagnostics", function(d, formula, weights = NULL) {
  call <- lm_call(formula, weights)
  fit <- run(call, d)
  vif <- NULL
  if (length(labels(terms(fit))) > 1) {
    v <- as.matrix(suppressMessages(car::vif(fit)))  # generalised VIF for a factor
    vif <- list(terms = arr(rownames(v)), value = arr(v[, 1]))
  }
  list(
    call = call,
    inputs = list(formula = formula, weights = weights, factor_levels = factor_levels(fit)),
    outputs = list(
      terms = arr(names(coef(fit))), rows = row_numbers(fit$model),
      hatvalues = arr(hatvalues(fit)), rstandard = arr(rstandard(fit)),
      rstudent = arr(rstudent(fit)), cooks_distance = arr(cooks.distance(fit)),
      dffits = arr(dffits(fit)), dfbetas = mat(dfbetas(fit)), vif = vif
    )
  )
})

cor_case <- case_kind("correlation", function(d, x, y, method = "pearson", exact = NULL,
                                              alternative = "two.sided", level = 0.95) {
  pearson <- method == "pearson"
  call <- call_text("cor.test", paste0("d$", x), paste0("d$", y), method = code(method),
                    alternative = code(alternative), exact = exact,
                    conf.level = if (pearson) level)
  test <- run(call, d)
  list(
    call = call,
    inputs = list(kind = "test", x = x, y = y, method = method, alternative = alternative,
                  exact = exact, level = if (pearson) level),
    outputs = list(
      n = sum(complete.cases(d[c(x, y)])), estimate = test$estimate[[1]],
      statistic_name = names(test$statistic), statistic = test$statistic[[1]],
      df = test$parameter[[1]], p_value = test$p.value,
      conf_int = if (pearson) arr(test$conf.int)
    )
  )
})

# Means, SDs, covariances and correlations; `frequency` names a column of counts.
moments_case <- case_kind("correlation", function(d, columns, frequency = NULL) {
  counts <- if (is.null(frequency)) rep(1, nrow(d)) else d[[frequency]]
  n <- sum(counts)
  call <- call_text("cov.wt", sprintf("d[%s]", code(columns)),
                    wt = if (!is.null(frequency)) paste0("d$", frequency),
                    cor = TRUE, method = code("ML"))
  m <- run(call, d)
  covariance <- m$cov * n / (n - 1)
  list(call = call,
       inputs = list(kind = "moments", columns = arr(columns), frequency = frequency),
       outputs = list(n = n, mean = arr(m$center), sd_n = arr(sqrt(diag(m$cov))),
                      sd_n_minus_1 = arr(sqrt(diag(covariance))),
                      cov_n_minus_1 = mat(covariance), cor = mat(m$cor)))
})

partial_case <- case_kind("correlation", function(d, x, y, given) {
  d <- na.omit(d[c(x, y, given)])
  residual <- function(v) {
    call_text("resid", lm_call(paste(v, "~", paste(given, collapse = " + ")), NULL))
  }
  call <- call_text("cor", residual(x), residual(y))
  r <- run(call, d)
  df <- lm(reformulate(given, y), d)$df.residual - 1
  t <- r * sqrt(df / (1 - r^2))
  list(call = call, inputs = list(kind = "partial", x = x, y = y, given = arr(given)),
       outputs = list(n = nrow(d), marginal = cor(d[[x]], d[[y]]), estimate = r,
                      statistic = t, df = df, p_value = 2 * pt(-abs(t), df)))
})

cancor_case <- case_kind("correlation", function(d, x, y) {
  call <- sprintf("cancor(d[%s], d[%s])", code(x), code(y))
  cc <- run(call, d)
  pairs <- seq_along(cc$cor)
  list(call = call, inputs = list(kind = "canonical", x = arr(x), y = arr(y)),
       outputs = list(n = nrow(d), cor = arr(cc$cor),
                      xcoef = mat(cc$xcoef[, pairs, drop = FALSE]),
                      ycoef = mat(cc$ycoef[, pairs, drop = FALSE]),
                      xcenter = arr(cc$xcenter), ycenter = arr(cc$ycenter)))
})

lowess_case <- case_kind("lowess", function(d, x, y, f = 2 / 3, iter = 3, delta = NULL) {
  call <- call_text("lowess", paste0("d$", x), paste0("d$", y), f = number_text(f),
                    iter = iter, delta = delta)
  fit <- run(call, d)
  first <- !duplicated(fit$x)  # tied x share one smoothed value, so each is stored once
  stopifnot(fit$y == fit$y[first][cumsum(first)])
  list(call = call,
       inputs = list(x = x, y = y, f = f, iter = iter, delta_is_default = is.null(delta),
                     delta = if (is.null(delta)) 0.01 * diff(range(d[[x]])) else delta),
       outputs = list(n = nrow(d), x = arr(fit$x[first]), y = arr(fit$y[first])))
})

loess_case <- case_kind("loess", function(d, x, y, span = 0.75, degree = 2, family = "gaussian",
                                          surface = "direct", statistics = "exact") {
  call <- call_text("loess", paste(y, "~", x), data = "d", span = span, degree = degree,
                    family = code(family), surface = code(surface),
                    statistics = code(statistics))
  fit <- run(call, d)
  grid <- seq(min(d[[x]]), max(d[[x]]), length.out = 21)
  p <- predict(fit, setNames(data.frame(grid), x), se = TRUE)
  list(
    call = call,
    inputs = list(x = x, y = y, span = span, degree = degree, family = family,
                  iterations = fit$pars$iterations, surface = surface,
                  statistics = statistics, new_x = arr(grid)),
    outputs = list(
      n = fit$n, s = fit$s, enp = fit$enp, trace_hat = fit$trace.hat,
      one_delta = fit$one.delta, two_delta = fit$two.delta, fitted = arr(fitted(fit)),
      robustness_weights = if (family == "symmetric") arr(fit$robust),
      predict = list(fit = arr(p$fit), se_fit = arr(p$se.fit), df = p$df)
    )
  )
})

model2_case <- case_kind("model2", function(d, formula, range = "interval") {
  call <- call_text("lmodel2", formula, data = "d", range.y = code(range), range.x = code(range))
  fit <- suppressMessages(run(call, d))
  line <- fit$regression.results
  limits <- fit$confidence.intervals
  methods <- lapply(seq_len(nrow(line)), function(i) {
    list(intercept = line[i, 2], slope = line[i, 3], angle_degrees = line[i, 4],
         intercept_ci = arr(unlist(limits[i, 2:3])), slope_ci = arr(unlist(limits[i, 4:5])))
  })
  list(call = call,
       inputs = list(formula = formula, range_x = range, range_y = range, level = 0.95),
       outputs = c(list(n = fit$n, r = fit$r, p_value = fit$P.param, theta_degrees = fit$theta,
                        eigenvalues = arr(fit$eigenvalues), h = fit$H),
                   setNames(methods, line$Method)))
})

lad_case <- case_kind("lad", function(d, formula, tau = 0.5) {
  call <- call_text("rq", formula, tau = tau, data = "d", method = code("br"))
  unique_solution <- TRUE
  fit <- withCallingHandlers(run(call, d), warning = function(w) {
    if (grepl("nonunique", conditionMessage(w))) unique_solution <<- FALSE
  })
  r <- resid(fit)
  list(call = call, inputs = list(formula = formula, tau = tau),
       outputs = list(n = length(r), terms = arr(names(coef(fit))), estimate = arr(coef(fit)),
                      sum_abs_residuals = sum(abs(r)), check_loss = sum(r * (tau - (r < 0))),
                      unique_solution = unique_solution))
})

# Gauss-Newton with central differences, run far past R's default tolerance.
nls_case <- case_kind("nls", function(d, formula, start) {
  call <- call_text("nls", formula, data = "d",
                    start = sprintf("list(%s)", toString(paste(names(start), "=", start))),
                    control = "list(maxiter = 500, tol = 5e-08, nDcentral = TRUE)")
  fit <- run(call, d)
  s <- summary(fit)
  list(call = call, inputs = list(formula = formula, start = as.list(start)),
       outputs = c(coefficient_table(s),
                   list(n = nobs(fit), df_residual = df.residual(fit), sigma = s$sigma,
                        rss = deviance(fit), fitted = arr(fitted(fit)))))
})

# log_lik is -n/2 log(RSS) for the transformed response after y is divided by its
# geometric mean. It can differ from other programs' values by a constant.
boxcox_case <- case_kind("boxcox", function(d, formula) {
  model <- call_text("lm", formula, data = "d", y = TRUE)
  fit <- run(model, d)
  log_y <- log(fit$y) - mean(log(fit$y))
  profile <- function(lambda) {
    z <- if (lambda == 0) log_y else expm1(lambda * log_y) / lambda
    -length(z) / 2 * log(sum(qr.resid(fit$qr, z)^2))
  }
  best <- optimize(profile, c(-5, 5), maximum = TRUE, tol = 1e-10)
  drop <- function(lambda) profile(lambda) - best$objective + qchisq(0.95, 1) / 2
  limit <- function(side) uniroot(drop, sort(best$maximum + c(0, 6 * side)), tol = 1e-12)$root
  call <- call_text("MASS::boxcox", model, lambda = "seq(-2, 2, 0.25)", plotit = FALSE)
  grid <- run(call, d)
  stopifnot(abs(grid$y - sapply(grid$x, profile)) < 1e-6,
            abs(best$maximum - car::powerTransform(fit)$lambda) < 1e-3)
  list(call = call, inputs = list(formula = formula, level = 0.95, grid = arr(grid$x)),
       outputs = list(lambda = best$maximum, log_lik = best$objective,
                      lambda_ci = arr(c(limit(-1), limit(1))), grid_log_lik = arr(grid$y)))
})

# ---- Cases: linear models ----------------------------------------------------

lm_case("beetles", "beetles", "WtLoss ~ Humid", list(Humid = c(4, seq(0, 100, 5))))
lm_case("beetles_level_99", "beetles", "WtLoss ~ Humid", list(Humid = 50), level = 0.99)
lm_case("beetles_x_plus_1", "beetles", "WtLoss ~ I(Humid + 1)")
lm_case("beetles_mean_only", "beetles", "WtLoss ~ 1")
lm_case("forbes", "forbes", "pres ~ bp", list(bp = c(195, 200, 212)))
lm_case("forbes_log10", "forbes", "log10(pres) ~ bp", list(bp = c(195, 200, 212)))
lm_case("forbes_log10_without_outlier", "forbes", "log10(pres) ~ bp", subset = "bp != 204.6")
for (i in 1:4) lm_case(paste0("anscombe_", i), "anscombe", sprintf("y%d ~ x%d", i, i))
lm_case("five_points_steps", "five_points", "y_steps ~ x", list(x = 4))
lm_case("five_points_perfect", "five_points", "y_down ~ x",
        note = "Exact fit: standard errors, tests and log-likelihood are rounding noise.")
lm_case("two_points", "five_points", "y_steps ~ x", subset = "x %in% c(1, 5)",
        note = "No residual degrees of freedom: only the line itself is defined.")
lm_case("stars_cyg", "stars_cyg", "log.light ~ log.Te")
lm_case("stars_cyg_without_giants", "stars_cyg", "log.light ~ log.Te", subset = "log.Te > 3.6")
lm_case("efron_morris", "efron_morris", "p ~ y", list(y = c(0.156, 0.4)))
lm_case("galton_daughters", "galton_families", "childHeight ~ mother",
        list(mother = c(58, 64, 68)), subset = "gender == 'female'")
lm_case("growth_extrapolated", "berkeley_growth", "height ~ age", list(age = c(12, 18, 30)),
        subset = "child == 'girl01' & age >= 4 & age <= 10")

lm_case("engel", "engel", "foodexp ~ income", list(income = c(500, 1000, 3000)))
lm_case("weighted_engel", "engel", "foodexp ~ income", list(income = c(500, 1000, 3000)),
        weights = "1 / income^2")
lm_case("weighted_with_zeros", "cars", "dist ~ speed", list(speed = 15),
        weights = "as.numeric(speed > 7)", note = "Rows of weight 0 do not count towards n.")
lm_case("weighted_pearson_lee", "pearson_lee", "daughter ~ mother", weights = "frequency",
        note = paste("lm takes weights as precisions, so n is the 185 cells. The line and",
                     "r_squared also hold for counts; sigma and the tests do not."))

lm_case("no_intercept", "cars", "dist ~ speed + 0", list(speed = c(10, 30)),
        note = "Without an intercept, r_squared and the F test compare with y = 0.")
lm_case("no_intercept_weighted", "engel", "foodexp ~ income + 0", weights = "1 / income")
lm_case("no_intercept_product", "trees", "Volume ~ Girth * Height + 0")

lm_case("multiple_savings", "savings", "sr ~ pop15 + pop75 + dpi + ddpi",
        list(pop15 = c(25, 45), pop75 = c(3, 1), dpi = c(2000, 300), ddpi = c(3, 5)))
lm_case("sign_change_alone", "sat", "sat ~ expend")
lm_case("sign_change_adjusted", "sat", "sat ~ expend + frac")
lm_case("churches_alone", "churches", "liquor ~ churches")
lm_case("churches_adjusted", "churches", "liquor ~ churches + city_size")
lm_case("interaction", "mtcars", "mpg ~ wt * hp", list(wt = c(2, 4), hp = c(100, 200)))
lm_case("all_two_way", "mtcars", "mpg ~ (wt + hp + qsec)^2", list(wt = 3, hp = 150, qsec = 18))

lm_case("quadratic", "cars", "dist ~ speed + I(speed^2)", list(speed = c(10, 21, 40)))
lm_case("cubic_raw", "cars", "dist ~ poly(speed, 3, raw = TRUE)", list(speed = c(10, 21, 40)))
lm_case("cubic_orthogonal", "cars", "dist ~ poly(speed, 3)", list(speed = c(10, 21, 40)))
lm_case("quadratic_in_years", "uspop", "population ~ year + I(year^2)", list(year = c(2010, 2020)),
        note = "Badly scaled on purpose: the condition number is above 1e9.")

lm_case("missing_values", "airquality", "Ozone ~ Solar.R + Wind + Temp",
        list(Solar.R = 200, Wind = 10, Temp = 80))
lm_case("missing_response", "exam_grades", "exam1 ~ exam2")
lm_case("penguins_pooled", "penguins", "bill_depth_mm ~ bill_length_mm")
lm_case("factor_penguins", "penguins", "bill_depth_mm ~ bill_length_mm + species",
        list(bill_length_mm = 45, species = c("Adelie", "Chinstrap", "Gentoo")))
lm_case("factor_interaction", "whiteside", "Gas ~ Insul * Temp",
        list(Insul = c("After", "Before"), Temp = 5))
lm_case("factor_no_intercept", "whiteside", "Gas ~ Insul + Temp + 0",
        note = "R compares with y = 0 here, although the two dummies add up to a constant.")
lm_case("factor_from_number", "mtcars", "mpg ~ wt + factor(cyl)")
lm_case("swim_records", "swim_records", "time ~ year * sex", list(year = 2200, sex = c("F", "M")))

lm_case("rank_deficient", "mtcars", "mpg ~ wt + hp + I(wt + hp) + qsec",
        list(wt = 3, hp = 150, qsec = 18), note = "R drops the later of the collinear columns.")
lm_case("constant_x", "anscombe", "y4 ~ x4", subset = "x4 == 8")

lm_case("power_law", "mammals", "log(brain) ~ log(body)", list(body = c(1, 62)))
lm_case("log_growth", "uspop", "log(population) ~ I(year - 1790)", list(year = c(1900, 2000)),
        subset = "year <= 1860")
lm_case("log_decay", "volts", "log(Voltage) ~ Time")
lm_case("logit_proportions", "menarche", "log(Menarche / (Total - Menarche)) ~ Age",
        subset = "Menarche > 0 & Menarche < Total")
lm_case("logit_with_halves", "menarche", "log((Menarche + 0.5) / (Total - Menarche + 0.5)) ~ Age")

# Which levels a factor keeps, and the order and spelling of terms.
lm_case("factors_crossed", "mtcars", "mpg ~ factor(cyl) * factor(am)", list(cyl = 6, am = 1))
lm_case("factors_with_empty_cell", "mtcars", "mpg ~ factor(cyl) * factor(gear)")
lm_case("factor_cells_only", "mtcars", "mpg ~ factor(cyl):factor(am)")
lm_case("factor_cells_no_intercept", "mtcars", "mpg ~ 0 + factor(cyl):factor(am)")
lm_case("two_factors_no_intercept", "mtcars", "mpg ~ wt + factor(cyl) + factor(am) - 1")
lm_case("separate_slopes", "mtcars", "mpg ~ factor(cyl) + factor(cyl):wt")
lm_case("slopes_only", "mtcars", "mpg ~ wt:factor(cyl)")
lm_case("slopes_no_intercept", "mtcars", "mpg ~ wt + wt:factor(cyl) + 0")
lm_case("factor_within_factor", "mtcars", "mpg ~ factor(am) + factor(am):factor(vs)")
lm_case("interaction_written_first", "mtcars", "mpg ~ hp:wt + wt + qsec + hp")
lm_case("three_way_less_one", "mtcars", "mpg ~ wt * hp * factor(am) - wt:hp:factor(am)")
lm_case("four_squared", "mtcars", "mpg ~ (wt + hp + qsec + drat)^2")
lm_case("sum_times_sum", "mtcars", "mpg ~ (wt + hp) * (qsec + drat)")
lm_case("dot", "trees", "Volume ~ .")
lm_case("dot_less_one", "savings", "log(sr) ~ . - country - dpi")
lm_case("poly_by_factor", "mtcars", "mpg ~ poly(wt, 2) * factor(am)", list(wt = 3, am = 0:1))
lm_case("poly_of_degree_1", "cars", "dist ~ poly(speed, 1)", list(speed = 30))
lm_case("poly_missing_response", "airquality", "Ozone ~ poly(Wind, degree = 2)", list(Wind = 9))
lm_case("scale_with_gaps", "airquality", "Ozone ~ scale(Solar.R) + scale(Wind, scale = FALSE)",
        list(Solar.R = 100, Wind = 9))
lm_case("comparison", "mtcars", "mpg ~ wt + I(hp > 120)", list(wt = 3, hp = c(90, 200)))
lm_case("comparison_of_labels", "penguins", "body_mass_g ~ I(species == 'Gentoo') + sex",
        list(species = "Adelie", sex = "male"))
lm_case("relevel", "penguins", "body_mass_g ~ relevel(species, ref = 'Gentoo')")
lm_case("arithmetic", "cars", "100*log10(dist) ~ I(-speed^2/1e3) + I(1/speed) + log(speed, 2)")
lm_case("ratio_response", "cars", "dist/speed ~ sqrt(speed) + sin(2*pi*speed/12)")

nested_case("cars_quadratic", "cars", "dist ~ speed", "dist ~ speed + I(speed^2)")
nested_case("all_two_way", "mtcars", "mpg ~ wt + hp + qsec", "mpg ~ (wt + hp + qsec)^2")
nested_case("whiteside_slopes", "whiteside", "Gas ~ Insul + Temp", "Gas ~ Insul * Temp")

lm_case("sbp", "sbp", "sbp ~ age", list(age = c(20, 45, 70)))
lm_case("sbp_without_outlier", "sbp", "sbp ~ age", subset = "sbp < 220")

# ---- Cases: leverage, outliers and influence ---------------------------------

diagnostics_case("beetles", "beetles", "WtLoss ~ Humid")
diagnostics_case("forbes_log10", "forbes", "log10(pres) ~ bp")
diagnostics_case("anscombe_3", "anscombe", "y3 ~ x3")
diagnostics_case("anscombe_4", "anscombe", "y4 ~ x4",
                 note = "Row 7 has leverage 1: no deletion measure exists (R gives dfbetas 0).")
diagnostics_case("stars_cyg", "stars_cyg", "log.light ~ log.Te")
diagnostics_case("savings", "savings", "sr ~ pop15 + pop75 + dpi + ddpi")
diagnostics_case("weighted", "cars", "dist ~ speed", weights = "1 / speed")
diagnostics_case("no_intercept", "cars", "dist ~ speed + 0")
diagnostics_case("missing_values", "airquality", "Ozone ~ Solar.R + Wind + Temp")
diagnostics_case("interaction", "mtcars", "mpg ~ wt * hp")
diagnostics_case("factor", "mtcars", "mpg ~ wt + hp + factor(cyl)")
diagnostics_case("churches", "churches", "liquor ~ churches + city_size")
diagnostics_case("zero_weights", "cars", "dist ~ speed", weights = "as.numeric(speed > 7)")
diagnostics_case("weighted_several", "trees", "Volume ~ Girth + Height", weights = "1 / Girth")
diagnostics_case("sbp", "sbp", "sbp ~ age")

# ---- Cases: correlation ------------------------------------------------------

cor_case("pearson_beetles", "beetles", "Humid", "WtLoss")
cor_case("pearson_five_points", "five_points", "x", "y_steps")
cor_case("pearson_missing", "airquality", "Ozone", "Solar.R")
cor_case("pearson_level_90", "stars_cyg", "log.Te", "log.light", level = 0.9)
cor_case("pearson_greater", "efron_morris", "y", "p", alternative = "greater")
cor_case("pearson_less", "sat", "expend", "sat", alternative = "less")
cor_case("pearson_retest", "exam_grades", "exam1", "exam2")
cor_case("pearson_churches", "churches", "churches", "liquor")
for (method in c("spearman", "kendall")) {
  id <- function(name) paste0(method, "_", name)
  cor_case(id("exact_small"), "anscombe", "x1", "y1", method, exact = TRUE, subset = "x1 <= 11")
  cor_case(id("exact"), "anscombe", "x1", "y1", method, exact = TRUE,
           note = if (method == "spearman") "Above n = 9, R's 'exact' p is an Edgeworth series.")
  cor_case(id("approximate"), "anscombe", "x1", "y1", method, exact = FALSE)
  cor_case(id("ties"), "cars", "speed", "dist", method, exact = FALSE)
  cor_case(id("skewed"), "mammals", "body", "brain", method, exact = FALSE)
  cor_case(id("missing"), "airquality", "Ozone", "Wind", method, exact = FALSE)
}
partial_case("partial_churches", "churches", "churches", "liquor", "city_size")
partial_case("partial_sat", "sat", "expend", "sat", "frac")
partial_case("partial_savings", "savings", "pop15", "sr", c("pop75", "dpi", "ddpi"))
partial_case("partial_penguins", "penguins", "bill_length_mm", "bill_depth_mm", "species")
cancor_case("canonical_savings", "savings", c("pop15", "pop75"), c("sr", "dpi", "ddpi"))
cancor_case("canonical_linnerud", "linnerud", c("Chins", "Situps", "Jumps"),
            c("Weight", "Waist", "Pulse"))
moments_case("moments_anscombe", "anscombe", c(paste0("x", 1:4), paste0("y", 1:4)))
moments_case("moments_road", "road", c("deaths", "drivers", "popden", "rural", "temp", "fuel"))
moments_case("moments_pearson_lee", "pearson_lee", c("mother", "daughter"), "frequency")
for (shape in unique(read.csv("../../datasets/datasaurus.csv")$dataset)) {
  moments_case(paste0("moments_datasaurus_", shape), "datasaurus", c("x", "y"),
               subset = sprintf("dataset == '%s'", shape))
}
for (method in c("spearman", "kendall")) {
  for (side in c("less", "greater")) {
    id <- function(name) paste(method, side, name, sep = "_")
    cor_case(id("small"), "anscombe", "x1", "y2", method, alternative = side, subset = "x1 >= 7")
    cor_case(id("no_ties"), "stars_cyg", "log.Te", "log.light", method, alternative = side,
             subset = "!duplicated(log.Te) & !duplicated(log.light)")
    cor_case(id("ties"), "mtcars", "drat", "qsec", method, alternative = side)
  }
}
cor_case("pearson_sbp", "sbp", "age", "sbp")

# ---- Cases: smoothers --------------------------------------------------------

lowess_case("cars", "cars", "speed", "dist")
lowess_case("cars_narrow", "cars", "speed", "dist", f = 0.2)
lowess_case("cars_all_points", "cars", "speed", "dist", f = 1, iter = 0)
lowess_case("mcycle", "mcycle", "times", "accel")
for (iter in c(0, 1, 3)) {
  lowess_case(paste0("mcycle_iter_", iter), "mcycle", "times", "accel", 0.15, iter)
  lowess_case(paste0("mcycle_iter_", iter, "_delta_0"), "mcycle", "times", "accel", 0.15, iter, 0)
}
lowess_case("mcycle_wide_delta", "mcycle", "times", "accel", f = 0.2, delta = 3.1)
lowess_case("engel_unsorted", "engel", "income", "foodexp", f = 0.5)
lowess_case("stars_cyg", "stars_cyg", "log.Te", "log.light")
daughters <- "gender == 'female'"
lowess_case("ties", "galton_families", "mother", "childHeight", 0.6, 1, subset = daughters)
lowess_case("ties_delta_0", "galton_families", "mother", "childHeight", 0.6, 1, 0,
            subset = daughters)
lowess_case("ties_wider_than_window", "galton_families", "mother", "childHeight", 0.05, 1,
            subset = daughters)
lowess_case("two_distinct_x", "anscombe", "x4", "y4")
lowess_case("constant_x", "anscombe", "x4", "y4", subset = "x4 == 8")
lowess_case("line_with_outlier", "anscombe", "x3", "y3")
lowess_case("exact_line", "five_points", "x", "y_down", f = 1)
for (n in c(1:5, 9)) {
  lowess_case(paste0("tiny_n_", n), "beetles", "Humid", "WtLoss",
              subset = sprintf("rank(Humid) <= %d", n))
}

for (degree in 1:2) {
  for (family in c("gaussian", "symmetric")) {
    id <- function(name) paste(name, "degree", degree, family, sep = "_")
    loess_case(id("cars"), "cars", "speed", "dist", 0.75, degree, family)
    loess_case(id("mcycle"), "mcycle", "times", "accel", 0.3, degree, family)
    loess_case(id("forbes"), "forbes", "bp", "pres", 0.75, degree, family)
  }
}
loess_case("cars_span_above_1", "cars", "speed", "dist", span = 1.5, degree = 1)

# ---- Cases: other ways to fit a line or a curve ------------------------------

model2_case("beetles", "beetles", "WtLoss ~ Humid")
model2_case("mod2ex1", "mod2ex1", "Predicted_by_model ~ Survival")
model2_case("mod2ex2", "mod2ex2", "Prey ~ Predators", "relative")
model2_case("mod2ex3", "mod2ex3", "No_eggs ~ Mass", "relative")
model2_case("mod2ex4", "mod2ex4", "y ~ x")
model2_case("mod2ex5", "mod2ex5", "random_y ~ random_x",
            note = "Almost no correlation: null limits mean that every slope is plausible.")
model2_case("mammals", "mammals", "log(brain) ~ log(body)")
model2_case("stars_cyg", "stars_cyg", "log.light ~ log.Te",
            note = "The MA interval passes through the vertical, so its limits look reversed.")

lad_case("beetles", "beetles", "WtLoss ~ Humid")
lad_case("forbes_log10", "forbes", "log10(pres) ~ bp")
lad_case("anscombe_3", "anscombe", "y3 ~ x3")
lad_case("anscombe_4", "anscombe", "y4 ~ x4")
lad_case("stars_cyg", "stars_cyg", "log.light ~ log.Te")
lad_case("cars", "cars", "dist ~ speed")
lad_case("no_intercept", "cars", "dist ~ speed + 0")
lad_case("savings", "savings", "sr ~ pop15 + pop75 + dpi + ddpi")
lad_case("missing_values", "airquality", "Ozone ~ Solar.R + Wind + Temp")
lad_case("engel_tau_0.5", "engel", "foodexp ~ income")
lad_case("sbp", "sbp", "sbp ~ age")

nls_case("exponential_early_census", "uspop", "population ~ a * b^(year - 1790)",
         c(a = 4, b = 1.03), subset = "year <= 1860")
nls_case("exponential_census", "uspop", "population ~ a * exp(b * (year - 1790))",
         c(a = 10, b = 0.015))
nls_case("exponential_decay", "volts", "Voltage ~ a * exp(b * Time)", c(a = 9, b = -2))
nls_case("logistic_census", "uspop", "population ~ K / (1 + exp(-(a + b * (year - 1790))))",
         c(K = 400, a = -4, b = 0.02))
nls_case("logistic_proportions", "menarche", "Menarche / Total ~ 1 / (1 + exp(-(a + b * Age)))",
         c(a = -20, b = 1.5))
nls_case("logistic_rat42", "nist/Rat42", "y ~ b1 / (1 + exp(b2 - b3 * x))",
         c(b1 = 75, b2 = 2.5, b3 = 0.07))
nls_case("power_law", "trees", "Volume ~ a * Girth^b", c(a = 0.1, b = 2.2))

boxcox_case("trees", "trees", "Volume ~ Girth + Height")
boxcox_case("trees_log_predictors", "trees", "Volume ~ log(Height) + log(Girth)")
boxcox_case("cars", "cars", "dist ~ speed")
boxcox_case("forbes", "forbes", "pres ~ bp")
boxcox_case("mammals", "mammals", "brain ~ log(body)")
boxcox_case("engel_no_predictor", "engel", "foodexp ~ 1")

write_cases()
