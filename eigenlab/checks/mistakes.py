"""The catalogue of mistakes: what usually causes each, and what usually fixes it."""

from typing import NamedTuple

from eigenlab.display.document import Block, Heading, Paragraph

ADVICE = {
    "transposed": (
        "The vectors are stored as rows, and read as columns.",
        "Transpose the matrix of vectors, or read vector j as row j.",
    ),
    "mispaired": (
        "The values were sorted or picked in one order, and the vectors in another.",
        "Compute one ordering, and apply it to the values and to the columns of the vectors.",
    ),
    "rows-sorted": (
        "The ordering of the values was applied to the rows of the vectors, as in V[order].",
        "Apply it to the columns: V[:, order].",
    ),
    "vectors-not-accumulated": (
        "Not every transformation reached the vectors: only the last was kept, the product was "
        "taken in the wrong order, or the reduction to tridiagonal form was left out.",
        "Start from V = I, and set V ← VQ for every Q with which you set A ← QᵀAQ.",
    ),
    "schur-vectors": (
        "The product of QR's Qs holds eigenvectors only if the matrix is symmetric.",
        "Solve (T - λI)x = 0 by back substitution in the final triangular T, and return Qx.",
    ),
    "wrong-rotation": (
        "The rotation does not zero its pivot. Usually a sign or a factor of 2 is wrong, or a row "
        "is computed from entries that were already overwritten.",
        "With tan 2φ = 2a_pq/(a_qq - a_pp), the new row p is cos φ·(row p) - sin φ·(row q). Assert "
        "that the rotated pivot is near zero before you overwrite it.",
    ),
    "stopped-early": (
        "The loop ends after a fixed count, at a loose tolerance, or when two estimates agree; "
        "values settle long before vectors do.",
        "Stop when the residual ‖Av - λv‖, or the off-diagonal part, is below 1e-12·‖A‖, and raise "
        "an error if the cap comes first.",
    ),
    "sign-lost": (
        "A length such as ‖Av‖ is taken as the eigenvalue, and a length is never negative.",
        "Use the Rayleigh quotient vᵀAv of the unit vector v. In the QR method, read the diagonal "
        "of RQ, and not of R.",
    ),
    "duplicate-vectors": (
        "Nothing stops a vector from being found twice: a repeated eigenvalue gets the same start "
        "or formula each time, or deflation does not remove it.",
        "Orthogonalise each new vector against those already found, from a fresh start.",
    ),
    "complex-pair-dropped": (
        "Real QR leaves a 2 x 2 block for each complex pair, and its diagonal was read as values.",
        "Where a subdiagonal entry is not negligible, solve that block's quadratic.",
    ),
    "absolute-tolerance": (
        "A constant, such as a threshold of 1e-10, ignores the size of the matrix.",
        "Multiply the constant by ‖A‖, or compare an entry with its two diagonal entries.",
    ),
    "overflow": (
        "Squares of huge or tiny entries, or powers of A, leave the range of a float.",
        "Use hypot for lengths, or divide A by its largest entry and multiply the values back. "
        "Normalise an iterate at every step.",
    ),
    "opposite-pair": (
        "Power iteration and unshifted QR separate eigenvalues by modulus, and λ and -λ have the "
        "same one. This is a limit of the textbook method.",
        "Solve A + cI for a small c such as ‖A‖/100 and subtract c from the values, or use "
        "Wilkinson's shift.",
    ),
    "shift-stall": (
        "The shift or angle gives no progress: the Rayleigh shift sits midway between two "
        "eigenvalues, or stays at one that has converged, or sign(0) is 0.",
        "Use Wilkinson's shift, drop the last row and column once they have converged, and take "
        "sign(0) as 1.",
    ),
    "bad-start": (
        "A fixed start such as (1, ..., 1) can lack the dominant direction altogether.",
        "Start from a seeded random vector, and from a new one for each pair.",
    ),
    "unguarded-zero": (
        "A length, pivot or off-diagonal entry that can be exactly zero is divided by.",
        "Test for zero first: skip that rotation or reflection, or return the eigenvalue 0.",
    ),
    "hang": (
        "A loop waits for a convergence that does not always come.",
        "Cap every loop, and raise an error when the cap is reached.",
    ),
    "mutates-input": (
        "The solver works in the caller's matrix. A[:] and list(A) do not copy the rows.",
        "Copy first: numpy.array(A, dtype=float), or [list(row) for row in A].",
    ),
    "integer-truncation": (
        "A copy of an integer array is an integer array, and cuts off what is stored in it.",
        "Convert first: numpy.array(A, dtype=float).",
    ),
    "not-centred": (
        "The column means were not subtracted, so the first component points at the mean.",
        "Subtract each column's mean before forming XᵀX or taking the SVD.",
    ),
    "cancellation": (
        "The covariance is computed as E[xy] - E[x]E[y], the difference of two huge numbers.",
        "Subtract the means first, and then multiply.",
    ),
    "deviations-for-variances": (
        "Standard deviations or singular values are returned in place of variances.",
        "Square a deviation; from a singular value s, take s²/(n - 1).",
    ),
    "left-vectors": (
        "These are left eigenvectors. The matrix was filled by columns, as R's matrix() does "
        "without byrow, or a Markov chain follows the other convention.",
        "Transpose the matrix, or check against its transpose.",
    ),
    "not-leading": (
        "The components were not sorted by falling variance: NumPy's eigh ascends, and its eig "
        "does not sort.",
        "Sort the pairs by falling eigenvalue before you keep the first k.",
    ),
    "wrong-divisor": (
        "The sums of squares are divided by the wrong number, or by none.",
        "Divide by n - 1, where n is the number of rows, and not of columns.",
    ),
    "shares-for-variances": (
        "Shares of the total, such as explained_variance_ratio_, are given as the eigenvalues.",
        "Give explained_variance_, or multiply each share by the total variance.",
    ),
    "signed-test": (
        "A stopping test, a scaling or a search for the largest entry forgets that numbers can be "
        "negative.",
        "Compare and divide by absolute values, and take the value from the Rayleigh quotient.",
    ),
    "sign-flip": (
        "Under a negative eigenvalue x changes sign at every step, so ‖x_new - x‖ stays large.",
        "Stop on the residual ‖Ax - λx‖, or compare the vectors up to sign.",
    ),
    "one-entry": (
        "The value, the scaling or the stopping test comes from one fixed entry of the vector, "
        "such as x[0]. In the eigenvector that entry may be zero.",
        "Take the Rayleigh quotient and scale by the length, or use the entry of largest modulus.",
    ),
    "repeats-lost": (
        "A repeated eigenvalue is listed once, as by a set, or by SymPy's solve.",
        "List each value as often as it is a root. SymPy's roots gives the multiplicities.",
    ),
    "wrong-value": (
        "The vector is right, and the formula for its value is not.",
        "Return the Rayleigh quotient vᵀAv / vᵀv, with the matrix as it was given.",
    ),
    "not-similar": (
        "A step changes the eigenvalues. The wrong matrix is factored, the factors or the rotation "
        "are wrong, or they are multiplied wrongly.",
        "Each step must be A ← QᵀAQ with an orthogonal Q; after A = QR, that is RQ. Assert that it "
        "keeps the trace.",
    ),
    "not-diagonal": (
        "The steps keep the eigenvalues, but end before the matrix is diagonal: the stopping test "
        "overlooks some entries, or the pivot or the shift has ceased to make progress.",
        "Print the largest entry off the diagonal at each step. If it is still falling at the end, "
        "stop on that. If it stands still, mend the pivot or the shift.",
    ),
    "wrong-return": (
        "The iteration finds the answer, and it is spoilt on its way out.",
        "Check the lines between the loop and the return statement.",
    ),
    "ignores-input": (
        "The answer does not depend on the argument. Usually a global matrix is read in its place.",
        "Use the parameter everywhere in the function.",
    ),
    "multiple-root": (
        "The values are found as a polynomial's roots, and a k-fold root keeps 16/k digits.",
        "Work on the matrix itself, with QR or Jacobi's method, or in exact fractions.",
    ),
    "negative-root": (
        "A square root is taken of a difference, which rounding can push below zero.",
        "Add up the squares that are wanted, and subtract none. For a 2 x 2 matrix, write the "
        "discriminant as (a - d)² + 4bc.",
    ),
    "stale-value": (
        "The loop reads the matrix or the vector as it was at the start, and not as it is now.",
        "Inside the loop, use the working copy everywhere.",
    ),
    "wrong-projection": (
        "The axes come from the standardised table, and the scores from the unscaled one.",
        "Project the same table that the covariance was taken of.",
    ),
    "mean-not-kept": (
        "New rows are centred by their own means, so one row alone always scores zero.",
        "Store the means in fit, and subtract those in transform.",
    ),
    "uncentred-scores": (
        "The axes come from the centred table, and the scores from the table as it was given.",
        "Subtract the means before you project, and the scores will average zero.",
    ),
    "wrong-total": (
        "The shares are taken of the components that are kept, so they always add up to the whole.",
        "Divide by the sum of all the eigenvalues, before you leave any out.",
    ),
    "single-precision": (
        "The numbers are held as float32, which has 7 digits.",
        "Use float64, or subtract the means before you convert.",
    ),
    "wrong-deflation": (
        "A pair that was found is not properly taken out of the matrix before the next is sought.",
        "With a unit vector v, go on with A - λvvᵀ. That is an outer product, and λ has its sign.",
    ),
    "not-inverted": (
        "Inverse iteration finds an eigenvalue μ of the inverse, and that is returned.",
        "Return 1/μ, or the Rayleigh quotient vᵀAv of the unit vector v.",
    ),
    "wrong-shift": (
        "The shift is not undone, or is undone with the wrong sign.",
        "If μ is an eigenvalue of A - σI, A has μ + σ. If it is one of the inverse, A has 1/μ + σ.",
    ),
    "elementwise-product": (
        "Between NumPy arrays, * multiplies entry by entry.",
        "Write @ for a matrix product.",
    ),
    "unpacked-backwards": (
        "NumPy's eig and eigh return the values first, and the vectors second.",
        "Write values, vectors = eigh(covariance).",
    ),
    "wrong-covariance": (
        "The matrix is built wrongly: from rows in place of columns, with a dot product in place "
        "of an outer one, or from a table that is scaled or centred along the wrong axis.",
        "With a row for each observation, centre the columns to get Z, and solve ZᵀZ/(n - 1).",
    ),
    "wrong-factors": (
        "The iteration is right, and its QR factorisation is not. Gram-Schmidt has no column of Q "
        "to give for a singular matrix, and a reflection can cancel.",
        "Test the factorisation alone: QᵀQ = I, QR = A, and R triangular. Householder's "
        "reflections, with v = x + sign(x₁)‖x‖e₁, factor every matrix.",
    ),
    "tridiagonal-only": (
        "The code clears or tests only the entries beside the diagonal.",
        "If that is meant, grade a function that first reduces A by Householder's reflections. If "
        "not, run the loops over the whole lower triangle.",
    ),
    "rounded": (
        "Numbers are rounded on the way, or before they are returned.",
        "Keep every digit, and round only what you print.",
    ),
    "wrong-stop": (
        "The stopping test is the wrong way round, or looks at something that settles too soon or "
        "never: one entry, or the change in an estimate.",
        "Go on until the residual ‖Ax - λx‖, or the whole off-diagonal part, is small.",
    ),
    "unreachable-tolerance": (
        "The tolerance is below what rounding leaves, so it is never met.",
        "Use about 1e-12 times the size of the matrix.",
    ),
    "fixed-order": (
        "The code takes the order of the matrix for granted.",
        "Take the order from the matrix, as in n = len(A), and return at once if it is 1.",
    ),
    "raises": (
        "An exception ends the call on ordinary input.",
        "Start from that line.",
    ),
    "wrong-shape": (
        "A part of the answer is missing, or is cut short.",
        "Return a vector of length n for each value. Check the bounds of loops and slices.",
    ),
    "flaky": (
        "The answer depends on luck, or on what an earlier call left behind.",
        "Check the residual before you return, and keep no state between calls.",
    ),
    "not-from-scratch": (
        "A library does the work that was to be written.",
        "Write the iteration yourself. A library's qr, solve and norm are allowed.",
    ),
    "unexplained": (
        "There is no evidence for any one cause.",
        "Start from that evidence. `eigenlab explain` shows steps to set beside your own.",
    ),
}


class Mistake(NamedTuple):
    """A diagnosis. `kind` is a key of ADVICE."""

    kind: str
    evidence: str

    @property
    def is_named(self) -> bool:
        """Whether a cause was found."""
        return self.kind != "unexplained"

    @property
    def cause(self) -> str:
        """What usually lies behind it."""
        return ADVICE[self.kind][0]

    @property
    def fix(self) -> str:
        """What usually mends it."""
        return ADVICE[self.kind][1]

    def to_dict(self) -> dict[str, object]:
        """The mistake, for JSON."""
        return {"kind": self.kind, "evidence": self.evidence, "cause": self.cause, "fix": self.fix}

    def blocks(self, label: str = "Mistake") -> list[Block]:
        """The mistake, for a report."""
        return [
            Heading(f"{label}: {self.kind}"),
            Paragraph(f"{self.evidence} {self.cause}"),
            Paragraph(f"Fix: {self.fix}"),
        ]
