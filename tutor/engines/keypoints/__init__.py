"""The trajectories of 17 key points, classified by an SVM or an HMM."""
